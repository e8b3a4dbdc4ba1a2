configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_subdirectory(Runtime/GPU)

add_custom_target(check-scythe
  COMMAND "${SCYTHE_LIT}" -sv "${CMAKE_CURRENT_BINARY_DIR}"
  USES_TERMINAL)
add_dependencies(check-scythe scythe-clang scythe-opt scythe-plugin sycl-ls
  scythe-mock-cuda scythe-mock-amdhip64)
if(NOT SCYTHE_STANDALONE)
  foreach(tool clang clang-scan-deps lld FileCheck count not split-file llc opt
      llvm-as llvm-dis llvm-nm llvm-objcopy llvm-readelf)
    if(TARGET ${tool})
      add_dependencies(check-scythe ${tool})
    endif()
  endforeach()
endif()
