# find_package(Scythe) gives:
#   Scythe::Runtime   the SYCL headers and libscythe, for any compiler
#   Scythe_COMPILER   the path of Scythe's clang++
#   add_sycl_to_target(TARGET name [SOURCES file...] [TARGETS sycl-target...])
# SCYTHE_TARGETS is the default for TARGETS.

get_filename_component(_scythe_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.."
  REALPATH)
set(Scythe_COMPILER "${_scythe_prefix}/bin/clang++")
set(SCYTHE_TARGETS "" CACHE STRING "What -fsycl-targets gets; empty for its default")

if(NOT TARGET Scythe::Runtime)
  add_library(Scythe::Runtime SHARED IMPORTED)
  set_target_properties(Scythe::Runtime PROPERTIES
    IMPORTED_LOCATION "${_scythe_prefix}/lib/libscythe.so"
    INTERFACE_INCLUDE_DIRECTORIES "${_scythe_prefix}/include"
    INTERFACE_COMPILE_FEATURES cxx_std_17)
endif()
unset(_scythe_prefix)

function(_scythe_take_over target property)
  get_property(launcher TARGET ${target} PROPERTY ${property})
  set(launch "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/launch")
  if(NOT launch IN_LIST launcher)
    set_property(TARGET ${target} PROPERTY ${property} "${launch}" ${launcher} --)
  endif()
endfunction()

function(add_sycl_to_target)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" TARGET "SOURCES;TARGETS")
  if(NOT arg_TARGET)
    list(POP_FRONT arg_UNPARSED_ARGUMENTS arg_TARGET)
  endif()
  if(NOT TARGET "${arg_TARGET}" OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: add_sycl_to_target(TARGET existing-target "
      "[SOURCES file...] [TARGETS sycl-target...])")
  endif()

  set(flags -fsycl)
  if(NOT arg_TARGETS)
    set(arg_TARGETS ${SCYTHE_TARGETS})
  endif()
  if(arg_TARGETS)
    list(JOIN arg_TARGETS , names)
    list(APPEND flags "-fsycl-targets=${names}")
  endif()
  if(arg_SOURCES)
    set_property(SOURCE ${arg_SOURCES} TARGET_DIRECTORY ${arg_TARGET}
      APPEND PROPERTY COMPILE_OPTIONS ${flags})
  else()
    list(TRANSFORM flags REPLACE ".+" "$<$<COMPILE_LANGUAGE:CXX>:\\0>")
    target_compile_options(${arg_TARGET} PRIVATE ${flags})
  endif()
  # Through properties, so that the project may use either form of
  # target_link_libraries.
  set_property(TARGET ${arg_TARGET} APPEND PROPERTY LINK_LIBRARIES Scythe::Runtime)
  set_property(TARGET ${arg_TARGET} APPEND PROPERTY
    INTERFACE_LINK_LIBRARIES Scythe::Runtime)
  target_link_options(${arg_TARGET} PRIVATE -fsycl)

  get_filename_component(ours "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../../bin/clang++" REALPATH)
  get_filename_component(theirs "${CMAKE_CXX_COMPILER}" REALPATH)
  get_property(kind TARGET ${arg_TARGET} PROPERTY TYPE)
  if(NOT theirs STREQUAL ours)
    _scythe_take_over(${arg_TARGET} CXX_COMPILER_LAUNCHER)
    _scythe_take_over(${arg_TARGET} CXX_LINKER_LAUNCHER)
  elseif(kind MATCHES "STATIC|OBJECT")
    # Whatever links the library also does its device link.
    target_link_options(${arg_TARGET} INTERFACE -fsycl)
  endif()
endfunction()
