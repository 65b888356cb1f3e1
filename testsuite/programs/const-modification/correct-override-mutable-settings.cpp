// Overrides a margin through const_cast on an object that is not const, and counts in a mutable member.
#include <stdio.h>

struct Page {
  Page(int paper, int edge) : width(paper), margin(edge) { width -= 12; }
  int text_width() const {
    uses++;
    return width - 2 * margin;
  }
  int width, margin;
  mutable int uses = 0;
};

template <class T> void override_with(const T &setting, T value) { const_cast<T &>(setting) = value; }

int main() {
  const Page letter(612, 72);
  Page draft = letter;
  const Page &view = draft;
  override_with(view.margin, 36);
  override_with(letter.uses, 10);
  const int widths = letter.text_width() + view.text_width();
  printf("%d %d\n", widths, letter.uses);
}
