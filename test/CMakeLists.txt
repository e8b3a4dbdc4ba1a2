configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_subdirectory(Runtime/GPU)

add_custom_target(check-scythe
  COMMAND "${SCYTHE_LIT}" -sv "${CMAKE_CURRENT_BINARY_DIR}"
  USES_TERMINAL)
add_dependencies(check-scythe scythe-clang scythe-opt scythe-plugin sycl-ls)
if(NOT SCYTHE_STANDALONE)
  foreach(tool clang lld FileCheck not split-file llvm-objcopy llvm-readelf)
    if(TARGET ${tool})
      add_dependencies(check-scythe ${tool})
    endif()
  endforeach()
endif()
