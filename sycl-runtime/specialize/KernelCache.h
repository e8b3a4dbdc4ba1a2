//===- KernelCache.h - Specialised kernels on disk --------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Only scythe-specialize writes the cache, and it keeps it within bounds. Any
/// failure here leaves a kernel as it is.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_SPECIALIZE_KERNELCACHE_H
#define SCYTHE_SYCL_RUNTIME_SPECIALIZE_KERNELCACHE_H

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace scythe::runtime {

class KernelCache {
public:
  /// Becomes true when scythe-specialize has ended.
  using Job = std::shared_ptr<std::atomic<bool>>;

  KernelCache();
  /// Empty if kernels can be specialised.
  const std::string &obstacle() const { return Obstacle; }

  /// The images that answer \p Request, which may be none; or nothing if there
  /// is no answer yet.
  std::optional<std::string> find(const std::string &Request) const;
  /// Has the answer compiled in the background. Null if too many are under way.
  Job start(const std::string &Request, std::string_view IR);
  /// Has it compiled now.
  void compile(const std::string &Request, std::string_view IR) const;

private:
  std::string pathOf(const std::string &Request) const;
  bool makeFolder() const;
  void runCompiler(const std::string &Path, const std::string &Input) const;

  std::string Obstacle, Compiler, Folder;
  /// Differs between builds of the compiler.
  std::string Stamp;
  std::vector<std::string> Environment;
  std::atomic<unsigned> Running = 0;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_SPECIALIZE_KERNELCACHE_H
