# A project of its own, as a user would write it:
#   cmake -S examples -B out -DCMAKE_PREFIX_PATH=PREFIX-OF-SCYTHE
cmake_minimum_required(VERSION 3.21)
project(ScytheExamples LANGUAGES CXX)

find_package(Scythe REQUIRED)

add_executable(sobel sobel.cpp)
add_sycl_to_target(TARGET sobel)
