# For projects written for DPC++, find_package(IntelSYCL) gives:
#   IntelSYCL::SYCL_CXX   compiles and links its users with -fsycl
#   add_sycl_to_target    as find_package(Scythe) does
#   SYCL_COMPILER, SYCL_FLAGS, SYCL_INCLUDE_DIR, SYCL_LIBRARY_DIR and so on

include("${CMAKE_CURRENT_LIST_DIR}/../Scythe/ScytheConfig.cmake")

get_filename_component(_scythe_compiler "${CMAKE_CXX_COMPILER}" REALPATH)
if(NOT _scythe_compiler STREQUAL Scythe_COMPILER)
  set(IntelSYCL_FOUND FALSE)
  set(IntelSYCL_NOT_FOUND_MESSAGE
    "This is Scythe's IntelSYCL package; set CMAKE_CXX_COMPILER to ${Scythe_COMPILER}")
  return()
endif()
unset(_scythe_compiler)

set(SYCL_COMPILER "${Scythe_COMPILER}")
set(SYCL_IMPLEMENTATION_ID Scythe)
set(SYCL_LANGUAGE_VERSION 202012)
set(SYCL_FLAGS -fsycl)
get_target_property(SYCL_INCLUDE_DIR Scythe::Runtime INTERFACE_INCLUDE_DIRECTORIES)
set(SYCL_INCLUDE_SYCL_DIR "${SYCL_INCLUDE_DIR}/sycl")
get_target_property(SYCL_LIBRARY Scythe::Runtime IMPORTED_LOCATION)
get_filename_component(SYCL_LIBRARY_DIR "${SYCL_LIBRARY}" DIRECTORY)

if(NOT TARGET IntelSYCL::SYCL_CXX)
  add_library(IntelSYCL::SYCL_CXX INTERFACE IMPORTED)
  set_target_properties(IntelSYCL::SYCL_CXX PROPERTIES
    INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:-fsycl>"
    INTERFACE_LINK_OPTIONS -fsycl
    INTERFACE_LINK_LIBRARIES Scythe::Runtime)
endif()
