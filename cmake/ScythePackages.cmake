# `cpack` makes a tarball, and a .deb that unpacks to /opt/scythe: there it hides
# no system clang++, and CMake's find_package still looks there.

set(CPACK_GENERATOR TGZ)
# A .deb can depend only on Debian's Clang.
if(SCYTHE_LLVM_PREFIX STREQUAL "/usr/lib/llvm-${LLVM_VERSION_MAJOR}")
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_NAME scythe)
set(CPACK_PACKAGE_VERSION ${SCYTHE_VERSION})
set(CPACK_PACKAGE_FILE_NAME scythe-${SCYTHE_VERSION}-linux-x86_64)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "SYCL 2020 compiler and runtime")
set(CPACK_PACKAGE_DESCRIPTION
  "Compiles SYCL for SPIR-V, NVIDIA and AMD GPUs and the CPU.")
set(CPACK_PACKAGE_CONTACT "The Scythe maintainers")
set(CPACK_RESOURCE_FILE_LICENSE "${SCYTHE_SOURCE_DIR}/LICENSE.TXT")
set(CPACK_STRIP_FILES ON)
set(CPACK_PROJECT_CONFIG_FILE "${SCYTHE_SOURCE_DIR}/cmake/package/PerGenerator.cmake")

set(version ${LLVM_VERSION_MAJOR})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "clang-${version}, libclang-cpp${version}, lld-${version}, libclc-${version}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ocl-icd-libopencl1, clang-tools-${version}")
include(CPack)
