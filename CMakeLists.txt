cmake_minimum_required(VERSION 3.25...3.31)
project(Scythe LANGUAGES C CXX)

# In /usr/local, our clang++ would hide the system's.
if(CMAKE_INSTALL_PREFIX_INITIALIZED_TO_DEFAULT)
  set(CMAKE_INSTALL_PREFIX /opt/scythe CACHE PATH "Where to install" FORCE)
endif()

set(SCYTHE_STANDALONE ON)
set(SCYTHE_BINARY_DIR "${CMAKE_BINARY_DIR}")
set(SCYTHE_INSTALL_DIR .)
include(cmake/Scythe.cmake)
include(cmake/ScythePackages.cmake)
