// The page's width, which has a dynamic initialiser.
static int default_width() { return 80; }

int page_width = default_width();
