# An installation has the layout of the build tree, and names no path of its
# own, so it can be moved.

set(package "${SCYTHE_SOURCE_DIR}/cmake/package")
include(CMakePackageConfigHelpers)
write_basic_package_version_file(
  "${SCYTHE_BINARY_DIR}/lib/cmake/Scythe/ScytheConfigVersion.cmake"
  VERSION ${SCYTHE_VERSION} COMPATIBILITY AnyNewerVersion)
foreach(file ScytheConfig.cmake launch)
  configure_file("${package}/${file}"
    "${SCYTHE_BINARY_DIR}/lib/cmake/Scythe/${file}" COPYONLY)
endforeach()
configure_file("${package}/scythe.pc.in"
  "${SCYTHE_BINARY_DIR}/lib/pkgconfig/scythe.pc" @ONLY)
configure_file("${package}/clang++.cfg" "${SCYTHE_BINARY_DIR}/bin/clang++.cfg"
  COPYONLY)
# CMake looks for this name first, so the stock scanner does not win.
set(scanner "${SCYTHE_BINARY_DIR}/bin/clang-scan-deps-${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR}")
file(CREATE_LINK clang++ "${scanner}" SYMBOLIC)
# Builds written for DPC++ look for these.
file(CREATE_LINK clang++ "${SCYTHE_BINARY_DIR}/bin/clang" SYMBOLIC)
file(CREATE_LINK libscythe.so "${SCYTHE_BINARY_DIR}/lib/libsycl.so" SYMBOLIC)
configure_file("${package}/IntelSYCLConfig.cmake"
  "${SCYTHE_BINARY_DIR}/lib/cmake/IntelSYCL/IntelSYCLConfig.cmake" COPYONLY)
# sycl-ls --check builds one of them.
file(MAKE_DIRECTORY "${SCYTHE_BINARY_DIR}/share/scythe")
file(CREATE_LINK "${SCYTHE_SOURCE_DIR}/examples"
  "${SCYTHE_BINARY_DIR}/share/scythe/examples" SYMBOLIC)

set(into "${SCYTHE_INSTALL_DIR}")
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME scythe)
if(NOT SCYTHE_STANDALONE)
  set_target_properties(scythe-clang scythe-plugin scythe-specialize PROPERTIES
    INSTALL_RPATH "$ORIGIN/../../lib")
endif()
set_target_properties(scythe-clang scythe-specialize PROPERTIES
  INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS scythe-clang sycl-ls scythe-runtime scythe-plugin
  scythe-specialize
  RUNTIME DESTINATION "${into}/bin" LIBRARY DESTINATION "${into}/lib")
install(FILES "${package}/clang++.cfg" "${scanner}" "${SCYTHE_BINARY_DIR}/bin/clang"
  DESTINATION "${into}/bin")
install(FILES "${SCYTHE_BINARY_DIR}/lib/libsycl.so" DESTINATION "${into}/lib")
install(DIRECTORY "${SCYTHE_SOURCE_DIR}/sycl-headers/"
  DESTINATION "${into}/include" PATTERN CMakeLists.txt EXCLUDE)
install(DIRECTORY
  "${SCYTHE_BINARY_DIR}/lib/cmake" "${SCYTHE_BINARY_DIR}/lib/pkgconfig"
  DESTINATION "${into}/lib" USE_SOURCE_PERMISSIONS)
install(DIRECTORY "${SCYTHE_SOURCE_DIR}/docs" "${SCYTHE_SOURCE_DIR}/examples"
  DESTINATION "${into}/share/scythe")
install(FILES "${SCYTHE_SOURCE_DIR}/LICENSE.TXT"
  "${SCYTHE_SOURCE_DIR}/CHANGELOG.md"
  DESTINATION "${into}/share/scythe" OPTIONAL)
