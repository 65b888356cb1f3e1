// The page's width, as a local static.
static int default_width() { return 80; }

int page_width() {
  static int width = default_width();
  return width;
}
