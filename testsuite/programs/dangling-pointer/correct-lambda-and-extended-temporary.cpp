// Adds tax with lambdas that capture by reference; the temporaries live as long as the references to them.
#include <iostream>
#include <string>

struct Rate {
  std::string name;
  int percent;
};

static auto make_taxer(const int &percent) {
  return [rate = &percent](int net) { return net + net * *rate / 100; };
}

int main() {
  const Rate &standard = Rate{"standard", 20};
  const int &reduced = 2 + 3;
  const auto full = make_taxer(standard.percent);
  const auto low = make_taxer(reduced);
  std::cout << (standard.name + ":").c_str() << ' ' << full(1000) << ' ' << low(200) << ' '
            << make_taxer(7)(100) << '\n';
}
