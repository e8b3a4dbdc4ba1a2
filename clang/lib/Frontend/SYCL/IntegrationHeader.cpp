//===- IntegrationHeader.cpp - Writing the integration header -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Frontend/SYCL/IntegrationHeader.h"
#include "scythe/image_format.h"
#include "clang/Sema/SYCL/Digest.h"
#include "clang/Sema/SYCL/HeaderReader.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace clang::scythe;
using llvm::formatv;

/// In ASCII, so that no encoding, trigraph or line ending can change it.
static std::string quote(StringRef Text) {
  std::string Literal = "\"";
  for (unsigned char C : Text) {
    if (C == '"' || C == '\\' || C == '?')
      Literal += {'\\', char(C)};
    else if (llvm::isPrint(C))
      Literal += char(C);
    else
      Literal += {'\\', char('0' + (C >> 6)), char('0' + (C >> 3 & 7)),
                  char('0' + (C & 7))};
  }
  return Literal + '"';
}

static std::string rowOf(const KernelParam &Param) {
  constexpr StringRef Kinds[] = {"integer", "float", "pointer", "block"};
  return formatv("__param_kind::__{0}, {1}, {2}, {3}",
                 Kinds[size_t(Param.Kind)], Param.Offset, Param.Size,
                 quote(Param.Path));
}

static std::string rowOf(const Capture &Captured) {
  return formatv("{0}, {1}, 0x{2}, {3}", Captured.Offset, Captured.Size,
                 toHex(Captured.Layout), quote(Captured.Path));
}

static std::string rowOf(uint64_t Key) { return "0x" + toHex(Key); }

static std::string rowOf(const SpecialSite &Site) {
  constexpr StringRef Kinds[] = {"accessor", "local_accessor", "array",
                                 "image_accessor", "sampler"};
  return formatv("__site_kind::__{0}, {1}, {2}, {3}, {4}",
                 Kinds[size_t(Site.__kind)], Site.__offset, Site.__count,
                 Site.__stride, Site.__descendants);
}

namespace {
/// A __scythe::__symbol, with its flags and details as C++ text.
struct Symbol {
  __scythe::__symbol_kind Kind;
  uint64_t Digest;
  StringRef Name;
  std::string Flags, Details;
  uint64_t Size = 0;
};
} // namespace

static std::string rowOf(const Symbol &Listed) {
  constexpr StringRef Kinds[] = {"kernel", "alias", "specialization_constant",
                                 "device_global"};
  return formatv("__symbol_kind::__{0}, {1}, 0x{2}, {3}, {4}, {5}",
                 Kinds[size_t(Listed.Kind)], Listed.Flags, toHex(Listed.Digest),
                 quote(Listed.Name), Listed.Details, Listed.Size);
}

/// Defines an array unless it would be empty, and returns "POINTER, COUNT".
template <class Rows>
static std::string writeArray(raw_ostream &OS, StringRef Type,
                              const Twine &Name, const Rows &Elements) {
  if (Elements.empty())
    return "nullptr, 0";
  OS << "static const " << Type << ' ' << Name << "[] = {\n";
  for (const auto &Element : Elements)
    OS << formatv(std::is_class_v<typename Rows::value_type> ? "    {{{0}},\n"
                                                             : "    {0},\n",
                  rowOf(Element));
  OS << "};\n";
  return (Name + ", " + Twine(Elements.size())).str();
}

/// Defines the arrays of a kernel, and returns its row.
static std::string writeKernel(raw_ostream &OS, const KernelRecord &Kernel,
                               size_t Index) {
  constexpr StringRef Kinds[] = {"single_task", "range", "nd_range"};
  constexpr StringRef Break = ",\n     ";
  std::string Row;
  llvm::raw_string_ostream RowOS(Row);
  RowOS << "    {" << quote(Kernel.Key) << Break << quote(Kernel.Name) << ", "
        << quote(Kernel.File) << ", " << Kernel.Line << Break
        << "__launch_kind::__" << Kinds[size_t(Kernel.Kind)] << ", "
        << Kernel.Dimensions << ", " << Kernel.ObjectSize << ", "
        << Kernel.ObjectAlign << ", "
        << (Kernel.IsSameInAllFiles ? "__same_in_all_files" : "0")
        << (Kernel.CallsOtherFiles ? " | __calls_other_files" : "");
  RowOS << Break
        << writeArray(OS, "__param", "__params_" + Twine(Index),
                      Kernel.Plan.Params);
  RowOS << ", "
        << writeArray(OS, "__capture", "__captures_" + Twine(Index),
                      Kernel.Captures);
  RowOS << ", "
        << writeArray(OS, "__site", "__sites_" + Twine(Index),
                      Kernel.Plan.Sites);
  RowOS << ", "
        << writeArray(OS, "__u64", "__constants_" + Twine(Index),
                      Kernel.Constants);
  RowOS << "},\n";
  OS << '\n';
  return Row;
}

/// Also declares what the symbols refer to.
static std::vector<Symbol> listSymbols(raw_ostream &OS,
                                       const KernelTable &Table,
                                       const VariableTable &Variables,
                                       ArrayRef<KernelAlias> Aliases) {
  using Kind = __scythe::__symbol_kind;
  auto DigestOf = [](StringRef Text) {
    return ::scythe::image::checksum(Text.data(), Text.size());
  };
  std::vector<Symbol> Symbols;
  for (auto [Index, Kernel] : llvm::enumerate(Table))
    Symbols.push_back({Kind::__kernel, DigestOf(Kernel.Key), Kernel.Name, "0",
                       formatv("&__kernels[{0}]", Index)});
  for (const KernelAlias &Alias : Aliases)
    Symbols.push_back({Kind::__alias, DigestOf(Alias.TypeName), Alias.TypeName,
                       "0", quote(Alias.Binding)});
  for (const ConstantRecord &Constant : Variables.Constants)
    Symbols.push_back(
        {Kind::__specialization_constant, Constant.Key, Constant.TypeName,
         Constant.IsReadForOtherFiles ? "__read_for_other_files" : "0",
         "nullptr"});
  for (const DeviceGlobalRecord &Global : Variables.DeviceGlobals) {
    // The variable's own declaration comes later, and may be private.
    const std::string Name = "__device_global_" + toHex(Global.Digest);
    OS << "extern char " << Name << " __asm__(" << quote(Global.Symbol)
       << ");\n";
    Symbols.push_back({Kind::__device_global, Global.Digest, Global.Name,
                       Global.IsSameInAllFiles ? "__same_in_all_files" : "0",
                       "&" + Name, Global.Size});
  }
  llvm::sort(Symbols, [](const Symbol &A, const Symbol &B) {
    return std::tie(A.Kind, A.Digest, A.Details) <
           std::tie(B.Kind, B.Digest, B.Details);
  });
  return Symbols;
}

static constexpr StringRef Registration = R"(
// Before any static constructor, and after any static destructor.
__attribute__((__constructor__(101))) static void __register_kernels() {
  __scythe::__this_module = &__table;
  __scythe_register_module(&__table);
}
__attribute__((__destructor__(101))) static void __unregister_kernels() {
  __scythe_unregister_module(&__table);
}
)";

std::string
clang::scythe::writeIntegrationHeader(const KernelTable &Table,
                                      const VariableTable &Variables,
                                      ArrayRef<KernelAlias> Aliases) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  OS << "// Scythe integration header, format " << IntegrationHeaderVersion
     << ". Generated; do not edit.\n"
        "#ifndef __SCYTHE_INTEGRATION_HEADER\n"
        "#define __SCYTHE_INTEGRATION_HEADER\n\n"
        "#include <sycl/detail/kernel_entry.hpp>\n\n"
        "extern \"C\" __attribute__((__weak__, __visibility__(\"hidden\")))\n"
        "const __scythe::v1::__image_set "
     << ImageSetName
     << ";\n\n"
        "namespace __scythe_integration {\n"
        "using namespace __scythe::v1;\n\n";

  std::string Rows;
  for (auto [Index, Kernel] : llvm::enumerate(Table))
    Rows += writeKernel(OS, Kernel, Index);
  if (!Table.empty())
    OS << "static const __kernel __kernels[] = {\n" << Rows << "};\n";
  const std::vector<Symbol> Symbols =
      listSymbols(OS, Table, Variables, Aliases);
  const std::string SymbolArray =
      writeArray(OS, "__symbol", "__symbols", Symbols);
  OS << "[[maybe_unused]] static __module __table = {\n    "
     << IntegrationHeaderVersion << ", " << SymbolArray << ", &" << ImageSetName
     << ", nullptr};\n";
  if (!Symbols.empty())
    OS << Registration;
  OS << "\n} // namespace __scythe_integration\n\n"
        "#endif // __SCYTHE_INTEGRATION_HEADER\n";
  return Text;
}
