find_package(Threads REQUIRED)

add_library(scythe-runtime-settings INTERFACE)
target_include_directories(scythe-runtime-settings INTERFACE
  "${CMAKE_CURRENT_SOURCE_DIR}" "${SCYTHE_SOURCE_DIR}/sycl-headers")
target_compile_options(scythe-runtime-settings INTERFACE
  $<IF:$<BOOL:$<TARGET_PROPERTY:SCYTHE_SANITIZED>>,-O0,-O2>
  -fvisibility=hidden -fvisibility-inlines-hidden)
target_link_libraries(scythe-runtime-settings INTERFACE
  Threads::Threads ${CMAKE_DL_LIBS})

add_library(scythe-runtime-core OBJECT
  api/Buffers.cpp
  api/Bundles.cpp
  api/DeviceInfo.cpp
  api/Event.cpp
  api/Graphs.cpp
  api/Images.cpp
  api/Kernels.cpp
  api/NativeObjects.cpp
  api/Objects.cpp
  api/Queue.cpp
  api/ReductionPlan.cpp
  api/Selectors.cpp
  api/SpecializationConstants.cpp
  api/USM.cpp
  core/AsyncErrors.cpp
  core/BindCopy.cpp
  core/BindHostCode.cpp
  core/BindKernel.cpp
  core/Binder.cpp
  core/Buffer.cpp
  core/Command.cpp
  core/CommandGroup.cpp
  core/CommandStream.cpp
  core/DeviceFilter.cpp
  core/DeviceGlobals.cpp
  core/Devices.cpp
  core/DirectLaunch.cpp
  core/Failure.cpp
  core/FaultLog.cpp
  core/FaultTracker.cpp
  core/HostThreads.cpp
  core/ImageChoice.cpp
  core/InteropHandle.cpp
  core/LaunchChecks.cpp
  core/MemoryPool.cpp
  core/PinnedCopy.cpp
  core/Process.cpp
  core/Registry.cpp
  core/Scheduler.cpp
  core/Steps.cpp
  core/Storage.cpp
  core/StreamOutput.cpp
  core/StreamPool.cpp
  core/Textures.cpp
  core/Timeline.cpp
  core/Trace.cpp
  core/Worklist.cpp
  core/Workspace.cpp
  graph/ExecutableGraph.cpp
  graph/Graph.cpp
  graph/PrintGraph.cpp
  specialize/KernelCache.cpp
  specialize/Settings.cpp
  specialize/Specializer.cpp
)
target_link_libraries(scythe-runtime-core PRIVATE scythe-runtime-settings)
target_precompile_headers(scythe-runtime-core PRIVATE core/Failure.h)

add_library(scythe-runtime SHARED
  DriverLibrary.cpp
  Grid.cpp
  Image.cpp
  LateTeardown.cpp
)
target_link_libraries(scythe-runtime
  PRIVATE scythe-runtime-core scythe-runtime-settings)
set_target_properties(scythe-runtime PROPERTIES
  OUTPUT_NAME scythe
  SOVERSION 1
  LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/libscythe.map")
# The library's threads outlive any dlclose, so it is never unloaded. With
# the old DT_RPATH, a toolchain's libraries would hide the user's drivers.
target_link_options(scythe-runtime PRIVATE
  "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/libscythe.map"
  "LINKER:-z,nodelete" "LINKER:--enable-new-dtags")

# Each adds its sources to scythe-runtime.
foreach(backend cpu cuda gpu hip opencl)
  add_subdirectory(backends/${backend})
endforeach()

# It reads what the library does not export, so it links the library's objects.
add_executable(sycl-ls
  tools/SelfTest.cpp tools/sycl-ls.cpp $<TARGET_OBJECTS:scythe-runtime>)
target_link_options(sycl-ls PRIVATE "LINKER:--enable-new-dtags")
target_compile_definitions(sycl-ls PRIVATE
  "SCYTHE_VERSION=\"${SCYTHE_VERSION}\"")
target_link_libraries(sycl-ls
  PRIVATE scythe-runtime-core scythe-runtime-settings)

# Instrumented copies, for the tests that lit runs with -Dsanitizer=NAME.
function(scythe_add_sanitized_runtime name checks)
  set(target scythe-runtime-${name})
  get_target_property(core scythe-runtime-core SOURCES)
  get_target_property(rest scythe-runtime SOURCES)
  add_library(${target} SHARED EXCLUDE_FROM_ALL ${core} ${rest})
  target_link_libraries(${target} PRIVATE scythe-runtime-settings)
  target_precompile_headers(${target} PRIVATE core/Failure.h)
  set_source_files_properties(${rest} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
  target_compile_definitions(${target} PRIVATE
    $<TARGET_PROPERTY:scythe-runtime,COMPILE_DEFINITIONS>)
  target_compile_options(${target} PRIVATE
    -gline-tables-only -fsanitize=${checks} -fno-sanitize-recover=all)
  target_link_options(${target} PRIVATE
    $<TARGET_PROPERTY:scythe-runtime,LINK_OPTIONS>)
  set_target_properties(${target} PROPERTIES
    SCYTHE_SANITIZED ON
    EXPORT_COMPILE_COMMANDS OFF
    OUTPUT_NAME scythe
    SOVERSION 1
    LIBRARY_OUTPUT_DIRECTORY "${SCYTHE_BINARY_DIR}/sanitized/${name}")
endfunction()
scythe_add_sanitized_runtime(asan address,undefined)
scythe_add_sanitized_runtime(tsan thread)
