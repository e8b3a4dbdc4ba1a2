# All that depends on the version of Clang or on how it was built. The rest of
# the build knows only the target scythe-llvm-libraries and these variables:
#   SCYTHE_LLVM_PREFIX    for the tools; it may be relative to Scythe's prefix
#   SCYTHE_LLVM_TOOLS     where FileCheck and stock clang++ are
#   SCYTHE_LLVM_INCLUDES  where llvm/Option/OptParser.td is
#   SCYTHE_TABLEGEN       the program llvm-tblgen
#   SCYTHE_LIT            the command that runs lit

# The preferred one is first. ./dev and the linters read this line.
set(SCYTHE_CLANG_VERSIONS 22 21)

add_library(scythe-llvm-libraries INTERFACE)

if(SCYTHE_STANDALONE)
  list(TRANSFORM SCYTHE_CLANG_VERSIONS PREPEND /usr/lib/llvm- OUTPUT_VARIABLE debian)
  find_package(LLVM REQUIRED CONFIG HINTS ${debian})
endif()
if(NOT LLVM_VERSION_MAJOR IN_LIST SCYTHE_CLANG_VERSIONS)
  list(JOIN SCYTHE_CLANG_VERSIONS " or " known)
  if(SCYTHE_STANDALONE)
    message(FATAL_ERROR "Scythe needs Clang ${known}, and found LLVM "
      "${LLVM_PACKAGE_VERSION} in ${LLVM_DIR}. Name another with "
      "-DLLVM_ROOT=PREFIX, or let ./dev build fetch one.")
  endif()
  message(WARNING "Scythe is written for Clang ${known}")
endif()

if(SCYTHE_STANDALONE)
  find_library(SCYTHE_CLANG_LIBRARY clang-cpp REQUIRED
    HINTS "${LLVM_LIBRARY_DIR}" NO_DEFAULT_PATH)
  set(SCYTHE_LLVM_PREFIX "${LLVM_INSTALL_PREFIX}")
  set(SCYTHE_LLVM_TOOLS "${LLVM_INSTALL_PREFIX}/bin")
  set(SCYTHE_LIT "${SCYTHE_LLVM_TOOLS}/lit")
  set(SCYTHE_LLVM_INCLUDES "${LLVM_INCLUDE_DIR}")
  set(SCYTHE_TABLEGEN "${SCYTHE_LLVM_TOOLS}/llvm-tblgen")
  set(includes ${LLVM_INCLUDE_DIRS})
  set(libraries "${SCYTHE_CLANG_LIBRARY}" LLVM)
else()
  if(NOT LLVM_LINK_LLVM_DYLIB)
    message(FATAL_ERROR "Scythe needs -DLLVM_LINK_LLVM_DYLIB=ON; to build "
      "without Scythe, pass -DLLVM_TOOL_SCYTHE_BUILD=OFF")
  endif()
  set(SCYTHE_LLVM_PREFIX ..)
  set(SCYTHE_LLVM_TOOLS "${LLVM_BINARY_DIR}/bin")
  set(SCYTHE_LIT "${SCYTHE_LLVM_TOOLS}/llvm-lit")
  set(SCYTHE_LLVM_INCLUDES "${LLVM_MAIN_INCLUDE_DIR}")
  set(SCYTHE_TABLEGEN llvm-tblgen)
  # Clang's own include paths belong to its folder's scope.
  set(includes "${LLVM_EXTERNAL_CLANG_SOURCE_DIR}/include"
    "${LLVM_BINARY_DIR}/tools/clang/include")
  set(libraries clang-cpp LLVM)
  add_dependencies(scythe-llvm-libraries clang-tablegen-targets intrinsics_gen)
endif()

target_include_directories(scythe-llvm-libraries SYSTEM INTERFACE ${includes})
target_link_libraries(scythe-llvm-libraries INTERFACE ${libraries})
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(scythe-llvm-libraries INTERFACE -fno-rtti)
endif()
