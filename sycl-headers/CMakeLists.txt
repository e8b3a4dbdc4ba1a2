# The build tree has the layout of an installation: bin/, include/ and lib/.
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${SCYTHE_BINARY_DIR}/include"
  SYMBOLIC)
