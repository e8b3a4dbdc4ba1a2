add_library(scythe-sema OBJECT
  ASTQueries.cpp
  AttributeRewriter.cpp
  CaptureChecker.cpp
  CaptureLayout.cpp
  ClassHierarchy.cpp
  ConstantContents.cpp
  ConstantSpace.cpp
  Decomposer.cpp
  DeviceCodeChecker.cpp
  DeviceGlobals.cpp
  DeviceLibrary.cpp
  DeviceSymbols.cpp
  Diagnostics.cpp
  Digest.cpp
  DynamicCalls.cpp
  FunctionNeeds.cpp
  FunctionScanner.cpp
  HeaderReader.cpp
  HostPointerChecker.cpp
  InlineAssembly.cpp
  Kernel.cpp
  KernelAttributes.cpp
  LocalStandIns.cpp
  Marks.cpp
  Pragmas.cpp
  SYCLConsumer.cpp
  SpecializationConstants.cpp
  StackLibraries.cpp
  TokenFilter.cpp
  TypeContents.cpp
  TypeDigest.cpp
  TypeLayouts.cpp)
target_link_libraries(scythe-sema PUBLIC scythe-compiler-settings)
# std::stable_sort of libstdc++ 12 calls a function that it has deprecated.
target_compile_options(scythe-sema PRIVATE -Wno-deprecated-declarations)
# The rest of the compiler's Clang side reuses this header.
target_precompile_headers(scythe-sema PRIVATE
  <clang/AST/ASTContext.h>
  <clang/AST/Attr.h>
  <clang/AST/StmtVisitor.h>
  <clang/Frontend/CompilerInstance.h>
  <clang/Frontend/FrontendActions.h>
  <clang/Lex/Preprocessor.h>
  <clang/Sema/Sema.h>
  <clang/Serialization/ASTWriter.h>
  <llvm/IR/IRBuilder.h>
  <llvm/IR/Module.h>
  <llvm/Support/FormatVariadic.h>)
