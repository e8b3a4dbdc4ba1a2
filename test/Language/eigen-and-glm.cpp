// Eigen's fixed-size matrices and GLM work in a kernel, with no macro.
// REQUIRES: eigen-and-glm
// RUN: %clangxx -fsycl -O2 -isystem %eigen -fsycl-targets=native_cpu,spir64,%gpus_with_math %s -o %t && %each_device %t
#include "Inputs/same-on-host.h"

#include <Eigen/Cholesky>
#include <Eigen/Geometry>
#include <Eigen/LU>
#include <glm/ext.hpp>

int main() {
  sameOnHost([](int I, Log &Out) {
    const Eigen::Vector4f Along(1, I / 8.F, 2, 3);
    const Eigen::Matrix4f Square =
        Along * Along.transpose() + 9 * Eigen::Matrix4f::Identity();
    Out((Square * Square).trace());
    Out(Square.inverse()(1, 2));
    Out(Square.minCoeff());
    Out(Square.llt().solve(Along).sum());
    Out(Along.array().sin().sum());
    const Eigen::Vector3d Axis = Eigen::Vector3d(1, I, 2).normalized();
    const Eigen::Quaterniond Turn(Eigen::AngleAxisd(I / 10.0, Axis));
    Out((Turn * Turn * Axis.cross(Eigen::Vector3d::UnitX())).y());
    Out(Axis.array().exp().sum());
  });
  sameOnHost([](int I, Log &Out) {
    const glm::vec3 Eye(1, I, 2);
    const glm::mat4 View = glm::perspective(1.F, 1.5F, 0.1F, 99.F) *
                           glm::lookAt(Eye, glm::vec3(7), glm::vec3(0, 1, 0));
    Out(glm::determinant(View));
    Out(glm::angleAxis(I / 10.F, glm::normalize(Eye)).y);
    Out(glm::packHalf2x16(glm::vec2(I, 0.5)));
  });
  return Differences != 0;
}
