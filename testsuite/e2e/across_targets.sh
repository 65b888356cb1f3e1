#!/usr/bin/env bash
# --across-targets. In each program, the line that is marked is the cause.

# differs TARGET KIND [FILE]: the program on standard input differs from the host's for that cause.
differs() {
  [ "$(uname -m)" = x86_64 ] || skip "the expected causes are differences from x86-64"
  local file=${3:-program.c} line
  { printf '#include <%s.h>\n' limits stddef stdint stdio stdlib string && cat; } >"$file"
  line=$(grep -n '// here' "$file" | cut -d: -f1)
  exits 1 run "$file" --across-targets --cc gcc-12 --flags=-O2 --target "$1" --json report.json
  holds "[.findings[] | .kind, .location.line] == [\"$2\", $line]"
}

test_byte_order() {
  differs s390x byte-order <<'END'
struct pair { short low, high; };
static struct pair swapped(struct pair p) { return (struct pair){p.high, p.low}; }
int main(void) {
  union { uint32_t word; uint8_t bytes[4]; } u = {0x01020304};
  printf("%d\n", swapped((struct pair){1, 2}).low);
  printf("%d\n", u.bytes[0]); // here
}
END
  fits report report.json
  says 'gcc-12/x86_64 and gcc-12/s390x disagree'
  exits 2 bisect report.json
  exits 1 explain report.json -o explained --json again.json
  holds '[.findings[].kind] == ["byte-order"]' again.json
  differs s390x byte-order <<'END'
int main(void) {
  const uint16_t header[2] = {0x4142, 0x4344};
  fwrite(header, sizeof header, 1, stdout); // here
}
END
  differs s390x byte-order <<'END'
int main(void) {
  uint32_t word;
  memcpy(&word, "abcd", sizeof word); // here
  printf("%x\n", word);
}
END
}

test_the_sign_of_char_and_not_harmless_undefined_behaviour() {
  differs ppc64le char-signedness <<'END'
volatile int large = INT_MAX, unused;
int main(void) {
  const char text[] = "caf\xe9";
  unsigned hash = text[0];
  unused = large + 1;
  hash = hash * 31 + text[3]; // here
  printf("%u\n", hash);
}
END
}

test_the_width_of_long() {
  differs armhf type-width program.cpp <<'END'
template <class T> T shifted(T value) { return value << 20; }
int main() {
  const uint64_t fixed = uint64_t{1} << 40;
  const auto grow = [](unsigned long value) {
    return value * 1000003; // here
  };
  printf("%llu %d\n", (unsigned long long)(fixed + 1), shifted(1));
  printf("%lu\n", grow(123456));
}
END
  differs armhf type-width <<'END'
int main(void) {
  long *cells = calloc(4, sizeof(long));
  cells[3] = 1;
  printf("%d\n", (int)(cells[3] * sizeof(long))); // here
}
END
  differs i686 signed-overflow <<'END'
int main(void) {
  volatile long days = 30;
  printf("%ld\n", days * 86400000); // here
}
END
}

test_floating_point() {
  differs aarch64 long-double <<'END'
int main(void) {
  volatile long double three = 3;
  const long double third = 1 / three; // here
  printf("%.25Lf\n", third);
}
END
  differs i686 excess-precision <<'END'
int main(void) {
  volatile double large = 1e16, one = 1;
  printf("%g\n", large + one - large); // here
}
END
  differs armhf float-cast-overflow <<'END'
int main(void) {
  volatile double large = 1e12;
  printf("%d\n", (int)large); // here
}
END
}

test_alignment() {
  differs i686 type-alignment <<'END'
struct record { char tag; double value; };
int main(void) {
  printf("%d\n", (int)offsetof(struct record, value)); // here
}
END
  differs armhf misaligned-access <<'END'
int main(void) {
  char *packet = calloc(1, 16);
  printf("%g\n", 2 * *(double *)(packet + 1)); // here
}
END
}

test_what_no_line_explains_stays_undetermined() {
  program asks.c '#ifdef __s390x__
puts("Z");
#endif
puts("done");'
  exits 1 run asks.c --across-targets --cc gcc-12 --flags=-O2 --target s390x --json report.json
  holds '.findings[0] | .verdict == "undetermined" and (.evidence[0].message | contains("__s390x__"))'
  one 0 asks.c --target host --target s390x
}

test_one_target_alone_is_no_pass() {
  program ok.c 'puts("hello");'
  echo '{"across_targets": true, "target": ["host", "s390x"], "exclude": {"target": "s390x"}}' >alone.json
  one 2 ok.c --config alone.json
  says 'nothing to compare'
  "$WRONGCODE" run ok.c --config alone.json --shard 1/1 --json 1.json >/dev/null || true
  exits 2 merge 1.json
  says 'nothing to compare'
}

test_each_shard_compares_its_cells_with_the_host() {
  program size.c 'printf("%d\n", (int)sizeof(long));'
  local run=(run size.c --across-targets --cc gcc-12 --flags=-O2 --target host --target armhf --no-triage)
  exits 0 "${run[@]}" --shard 1/2 --json 1.json
  exits 1 "${run[@]}" --shard 2/2 --json 2.json
  exits 1 merge 1.json 2.json --json report.json
  holds '[.cells[].status] == ["match", "diverged"]'
}

test_a_harmless_neighbour_of_the_difference_is_not_its_cause() {
  program near.c 'volatile long double three = 3; int *gone = malloc(4), mark = 0; free(gone);
volatile int ignored = *gone;
#ifdef __aarch64__
mark = 1;
#endif
printf("%.18Lf %d\n", 1 / three, mark);'
  exits 1 run near.c --across-targets --cc gcc-12 --flags=-O2 --target aarch64 --json report.json
  holds '.findings[0] | .verdict == "undetermined" and .also_found[0].kind == "dangling-pointer"'
}
