#include "hunt/feedback.h"
#include "hunt/generator/generate.h"
#include "hunt/generator/programs.h"
#include "hunt/generator/random.h"
#include "hunt/generator/value.h"
#include "hunt/kernel_files.h"
#include "hunt/languages.h"
#include "support/hash.h"
#include "toolchain/remarks.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>
#include <set>

namespace wrongcode::generator {
namespace {

Wide wrappedTo(Type type, Wide number) {
  const Wide modulus = Wide{1} << type.bits;
  const Wide rest = number & (modulus - 1);
  return type.kind == Type::Signed && rest >= modulus / 2 ? rest - modulus : rest;
}

struct OperandSample {
  Value value;
  Wide number = 0; ///< Within the value's range.
};

OperandSample anyOperandSample(Random &random) {
  const Type type = random.of({I8, U8, I16, U16, I32, U32, I64, U64});
  std::array<Wide, 3> numbers{};
  for (Wide &number : numbers) {
    const Wide bits = random.next();
    number = wrappedTo(type, random.of<Wide>({bits, bits % 300 - 150, type.range().low, type.range().high}));
  }
  std::ranges::sort(numbers);
  return {{"x", type, {numbers[0], numbers[2]}}, random.among(numbers)};
}

/// Only an unsigned result may have wrapped around.
bool accountsFor(const Value &result, Wide exact) {
  const Wide value = result.type.kind == Type::Unsigned ? wrappedTo(result.type, exact) : exact;
  return result.type.range().holds(result.range) && result.range.holds({value, value});
}

RC_GTEST_PROP(GeneratedValues, HoldEveryResultAndNeverOverflow, (uint64_t seed)) {
  Random random(seed);
  for (int round = 0; round < 100; ++round) {
    const auto [a, x] = anyOperandSample(random);
    const auto [b, y] = anyOperandSample(random);
    Wide product = 0;
    static_cast<void>(__builtin_mul_overflow(x, y, &product)); // its low bits are right either way
    RC_ASSERT(accountsFor(a + b, x + y));
    RC_ASSERT(accountsFor(a - b, x - y));
    RC_ASSERT(accountsFor(a * b, product));
    RC_ASSERT(accountsFor(a & b, x & y));
    RC_ASSERT(accountsFor(a | b, x | y));
    RC_ASSERT(accountsFor(a ^ b, x ^ y));
    RC_ASSERT(accountsFor(-a, -x));
    RC_ASSERT(accountsFor(~a, ~x));
    RC_ASSERT(accountsFor(a >> 3, x >> 3));
    RC_ASSERT(accountsFor(a << 3, x * 8));
    RC_ASSERT(accountsFor(a / 7, x / 7));
    RC_ASSERT(accountsFor(a % 7, x % 7));
    RC_ASSERT(accountsFor(absolute(a), x < 0 ? -x : x));
    RC_ASSERT(accountsFor(cast(b.type, a), wrappedTo(b.type, x)));
    RC_ASSERT(Range({0, 9}).holds(below(10, a).range));
  }
}

std::string digestOfShapes(const Strings &shapes) {
  Hasher all;
  for (const std::string &shape : shapes)
    for (int number = 0; number < 40; ++number)
      all.add(batchOf(generateAll(1, {fmt::format("{}-{}", shape, number)})).texts[0]);
  return all.id();
}

// The digests change with the generator. They must not change with the compiler that builds wrongcode.
TEST(Generator, GivesTheSameProgramsEverywhere) {
  const Strings ofLibrary = {"algorithms", "lambda", "std-vector"};
  Strings others = shapesOf({}, false);
  std::erase_if(others, [&](const std::string &shape) { return contains(ofLibrary, shape); });
  EXPECT_EQ(digestOfShapes(others), "0efd9c45f182");
  EXPECT_EQ(digestOfShapes(ofLibrary), "a93dd16b0df2");
  EXPECT_EQ(digestOfShapes(shapesOf({}, true)), "19b0c4ea5255");
}

RC_GTEST_PROP(Generator, PutsCallersInASecondSourceForLto, (uint64_t seed)) {
  Random random(seed);
  const std::vector<Function> functions = generateAll(seed, {random.among(shapeNames()) + "-0"});
  const Strings texts = batchOf(functions, Layout::Apart).texts;
  const bool isFortran = functions[0].language == Language::Fortran;
  const std::string caller = isFortran ? "call kernel(" : "_call(void)";
  RC_ASSERT(texts.size() == 2U);
  RC_ASSERT(!hasText(texts[0], caller) && hasText(texts[1], caller));
  RC_ASSERT(!hasText(texts[0], "static inline") && !hasText(texts[1], "static inline"));
}

TEST(HuntFiles, TwoSourcesGetAManifest) {
  EXPECT_EQ(filesOfKernel("a/kernel.c", {"one"}).size(), 1);
  const std::vector<KernelFile> files = filesOfKernel("a/kernel.c", {"one", "two"});
  EXPECT_THAT(columnOf<std::string>(files, &KernelFile::path),
              testing::ElementsAre("a/kernel.c", "a/kernel-callers.c", "a/kernel.kernel.json"));
  EXPECT_THAT(files.back().text, testing::HasSubstr(R"(["kernel.c","kernel-callers.c"])"));
}

TEST(Generator, GivesOtherProgramsForAnotherSeed) {
  std::set<std::string> texts;
  for (uint64_t seed = 0; seed < 50; ++seed)
    texts.insert(generate(seed, "medley-0").code);
  EXPECT_EQ(texts.size(), 50);
}

RC_GTEST_PROP(HuntFeedback, NeverHandsOutAProgramTwice, (uint64_t seed)) {
  Random random(seed);
  std::set<std::string> seen;
  for (size_t index = 1; index <= 3; ++index) {
    HuntRecord hunt{.shard = {index, 3}};
    for (int batch = 0; batch < 4; ++batch)
      for (const std::string &id : nextPrograms(hunt, {"masked", "nest", "vector-class"}, 8)) {
        RC_ASSERT(seen.insert(id).second);
        ShapeTally &shape = hunt.shapes[shapeOfProgram(id)];
        ++shape.tested;
        shape.vectorised += random.between(0, 1);
      }
  }
}

TEST(HuntFeedback, FavoursWhatIsVectorisedAndStarvesNothing) {
  HuntRecord hunt;
  hunt.shapes["masked"] = {.tested = 100, .vectorised = 100};
  hunt.shapes["nest"] = {.tested = 100};
  nextPrograms(hunt, {"masked", "nest"}, 100);
  EXPECT_GT(hunt.shapes["masked"].next, 75);
  EXPECT_GT(hunt.shapes["nest"].next, 10);
}

TEST(VectorRemarks, NameTheLinesOfOneFile) {
  EXPECT_THAT(vectorisedLines("a.c:9:3: optimized: loop vectorized using 16 byte vectors\n"
                              "a.c:4:5: remark: Stores SLP vectorized with cost -4 [-Rpass=slp-vectorizer]\n"
                              "a.c:5:3: warning: loop not vectorized: the optimizer was unable\n"
                              "a.c:6:3: remark: interleaved loop (interleaved count: 2)\n"
                              "b.c:7:3: optimized: loop vectorized using 16 byte vectors\n",
                              "a.c"),
              testing::ElementsAre(4, 9));
}

} // namespace
} // namespace wrongcode::generator
