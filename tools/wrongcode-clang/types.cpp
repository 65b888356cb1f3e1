#include "wrongcode-clang/types.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Support/DJB.h>

namespace wrongcode {
namespace {

constexpr uint32_t AnyPointer = 1;

/// Pointers have odd codes. GCC lets `void *` alias any other, and Clang 19 names only simple pointees.
uint32_t scalarCode(llvm::StringRef name) {
  const bool isPointer =
      name == "any pointer" || (name.size() > 2 && name[0] == 'p' && llvm::isDigit(name[1]));
  if (isPointer && (name.contains("any") || name.contains("omnipotent") || name.ends_with("void")))
    return AnyPointer;
  return llvm::djbHash(name) << 1 | (isPointer ? 1 : 0);
}

llvm::StringRef nameOf(const llvm::MDNode &type) {
  const auto *name = llvm::dyn_cast<llvm::MDString>(type.getOperand(0));
  return name != nullptr ? name->getString() : "";
}

std::string readableType(llvm::StringRef name) {
  if (name == "any pointer" || name.contains("omnipotent"))
    return "a pointer";
  if (name.size() > 3 && name[0] == 'p' && llvm::isDigit(name[1]))
    return readableType(name.substr(3)) + " " + std::string(name[1] - '0', '*');
  return name.starts_with("_ZTS") ? llvm::demangle(name).substr(std::strlen("typeinfo name for "))
                                  : name.str();
}

uint64_t numberAt(const llvm::MDNode &node, unsigned index) {
  return llvm::mdconst::extract<llvm::ConstantInt>(node.getOperand(index))->getZExtValue();
}

/// Part of an object that has one scalar type, or that is padding.
struct Run {
  uint64_t offset;
  uint64_t size;
  std::string type; ///< Empty for padding.
};

constexpr size_t MostRuns = 512;

std::string aliasingName(const llvm::DIType &type) {
  if (type.getTag() == llvm::dwarf::DW_TAG_pointer_type)
    return "any pointer";
  llvm::StringRef name = type.getName();
  name.consume_front("unsigned ");
  constexpr std::array<llvm::StringRef, 7> known = {"short", "int",    "long",       "long long",
                                                    "float", "double", "long double"};
  return llvm::isa<llvm::DIBasicType>(type) && llvm::is_contained(known, name) ? name.str() : "";
}

void addRuns(std::vector<Run> &runs, const llvm::DIType *declared, uint64_t offset);

void addArrayRuns(std::vector<Run> &runs, const llvm::DICompositeType &array, uint64_t offset) {
  const llvm::DIType *element = unqualified(array.getBaseType());
  const uint64_t size = array.getSizeInBits() / 8;
  if (element == nullptr || element->getSizeInBits() < 8)
    return;
  if (const std::string name = aliasingName(*element); !name.empty())
    runs.push_back({offset, size, name});
  else if (llvm::isa<llvm::DICompositeType>(element))
    for (uint64_t at = 0, count = 0; at < size && count++ < MostRuns; at += element->getSizeInBits() / 8)
      addRuns(runs, element, offset + at);
}

void addMemberRuns(std::vector<Run> &runs, const llvm::DICompositeType &record, uint64_t offset) {
  uint64_t covered = 0;
  bool plain = true; // no base class, whose tail another member may use
  for (const llvm::DINode *element : record.getElements()) {
    const auto *member = llvm::dyn_cast<llvm::DIDerivedType>(element);
    if (member == nullptr || member->isStaticMember())
      continue;
    plain &= member->getTag() == llvm::dwarf::DW_TAG_member;
    if (member->getTag() != llvm::dwarf::DW_TAG_member)
      continue;
    const uint64_t start = member->getOffsetInBits() / 8;
    if (plain && start > covered)
      runs.push_back({offset + covered, start - covered, ""});
    covered = std::max(covered, (member->getOffsetInBits() + member->getSizeInBits() + 7) / 8);
    if (!member->isBitField())
      addRuns(runs, member->getBaseType(), offset + start);
  }
  if (plain && covered > 0 && covered < record.getSizeInBits() / 8)
    runs.push_back({offset + covered, record.getSizeInBits() / 8 - covered, ""});
}

void addRuns(std::vector<Run> &runs, const llvm::DIType *declared, uint64_t offset) {
  using namespace llvm::dwarf;
  const llvm::DIType *type = unqualified(declared);
  if (type == nullptr || runs.size() >= MostRuns)
    return;
  const auto *composite = llvm::dyn_cast<llvm::DICompositeType>(type);
  if (const std::string name = aliasingName(*type); !name.empty())
    runs.push_back({offset, type->getSizeInBits() / 8, name});
  else if (type->getTag() == DW_TAG_array_type && !type->isVector())
    addArrayRuns(runs, *composite, offset);
  else if (type->getTag() == DW_TAG_structure_type || type->getTag() == DW_TAG_class_type)
    addMemberRuns(runs, *composite, offset);
}

/// A scalar or an array of them: nothing with a constructor, which may write a member twice.
bool isConstData(const llvm::DIType *declared) {
  const llvm::DIType *type = unqualified(declared);
  if (type != nullptr && type->getTag() == llvm::dwarf::DW_TAG_array_type && !type->isVector())
    return isConstData(llvm::cast<llvm::DICompositeType>(type)->getBaseType());
  return hasQualifier(declared, llvm::dwarf::DW_TAG_const_type) &&
         llvm::isa_and_nonnull<llvm::DIBasicType>(type);
}

} // namespace

void setAccessType(HookSite &site, const llvm::Instruction &access) {
  const llvm::MDNode *tag = access.getMetadata(llvm::LLVMContext::MD_tbaa);
  if (tag == nullptr || tag->getNumOperands() < 3)
    return;
  const auto *outer = llvm::cast<llvm::MDNode>(tag->getOperand(0));
  const auto *scalar = llvm::cast<llvm::MDNode>(tag->getOperand(1));
  if (nameOf(*scalar) == "omnipotent char" || nameOf(*scalar) == "vtable pointer")
    return;
  site.text = readableType(nameOf(*scalar));
  if (outer != scalar)
    site.text += " (a member of " +
                 (nameOf(*outer).empty() ? "an unnamed struct" : readableType(nameOf(*outer))) + ")";
  site.path = {scalarCode(nameOf(*scalar)), 0};
  for (uint64_t offset = numberAt(*tag, 2); outer != scalar && outer->getNumOperands() >= 3; ++site.path[1]) {
    site.path.insert(site.path.end(), {llvm::djbHash(nameOf(*outer)), static_cast<uint32_t>(offset)});
    unsigned field = 1;
    while (field + 3 < outer->getNumOperands() && numberAt(*outer, field + 3) <= offset)
      field += 2;
    offset -= numberAt(*outer, field + 1);
    outer = llvm::cast<llvm::MDNode>(outer->getOperand(field));
  }
}

llvm::MDNode *scalarAccessTag(llvm::LLVMContext &context, llvm::StringRef type) {
  llvm::MDBuilder builder(context);
  llvm::MDNode *scalar = builder.createTBAAScalarTypeNode(type, builder.createTBAARoot("wrongcode"));
  return builder.createTBAAStructTagNode(scalar, scalar, 0);
}

llvm::Constant *emitLayout(llvm::Module &module, const llvm::DIVariable &variable, bool isUsers) {
  IrBuilder builder(module.getContext());
  std::vector<Run> runs;
  addRuns(runs, variable.getType(), 0);
  const bool isConst = isConstData(variable.getType());
  if (!isUsers || (runs.empty() && !isConst))
    return llvm::Constant::getNullValue(builder.getPtrTy());

  std::vector<llvm::Constant *> fields = {builder.getInt32(runs.size()), builder.getInt32(isConst ? 1 : 0)};
  llvm::StringMap<llvm::Constant *> sites;
  sites[""] = llvm::Constant::getNullValue(builder.getPtrTy());
  for (const Run &run : runs) {
    llvm::Constant *&site = sites[run.type];
    if (site == nullptr)
      site = emitSite(module, {.place = {pathOf(variable.getFile()), variable.getLine()},
                               .text = readableType(run.type),
                               .path = {scalarCode(run.type), 0},
                               .flags = HookSite::Users});
    fields.insert(fields.end(), {builder.getInt64(run.offset), builder.getInt64(run.size), site});
  }
  return emitConstant(module, llvm::ConstantStruct::getAnon(fields));
}

} // namespace wrongcode
