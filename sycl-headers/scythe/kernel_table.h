//===- kernel_table.h - The parameter table format --------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The tables that an integration header defines and the runtime reads.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_KERNEL_TABLE_H
#define __SCYTHE_KERNEL_TABLE_H

namespace __scythe {
inline namespace v1 {

using __u32 = unsigned int;
using __u64 = unsigned long;

inline constexpr __u32 __table_version = 5;

enum class __launch_kind : __u32 { __single_task, __range, __nd_range };

enum class __param_kind : __u32 {
  __integer, ///< 1, 2, 4 or 8 bytes.
  __float,   ///< 4 or 8 bytes.
  __pointer, ///< To global memory; a host or null pointer if never followed.
  __block    ///< Bytes passed by value.
};

/// A kernel parameter: a byte range of the kernel object as the device lays it
/// out, after the runtime has bound its accessors.
struct __param {
  __param_kind __kind;
  __u32 __offset, __size;
  const char *__path; ///< As the user would write it, such as "grid.rows".
};

/// A part of the kernel object that the host may keep at another offset.
struct __capture {
  __u32 __offset, __size;
  __u64 __layout; ///< A digest of the part's type and layout.
  const char *__path;
};

/// A special class starts with an 8-byte word that the runtime fills in for the
/// device. In all but a sampler the host's handle follows, which no kernel
/// reads.
enum class __site_kind : __u32 {
  __accessor,       ///< The first word becomes a global pointer.
  __local_accessor, ///< The first word becomes an offset into local memory.
  __array,          ///< Repeats the sites that follow it.
  __image_accessor, ///< An accessor, which also gets the device's textures.
  __sampler         ///< The first word becomes the index of such a texture.
};

/// Where the kernel object holds special classes, as a tree in pre-order.
struct __site {
  __site_kind __kind;
  __u32 __offset; ///< From the enclosing array element, or else the object.
  /// Arrays only: the next `__descendants` sites occur `__count` times.
  __u32 __count, __stride, __descendants;
};

enum __kernel_flag : __u32 {
  /// Its types have linkage, so its key means the same kernel in every file.
  __same_in_all_files = 1,
  /// It calls a SYCL_EXTERNAL function of another file.
  __calls_other_files = 2
};

struct __kernel {
  const char *__key;  ///< Unique in its module; the symbol in each image.
  const char *__name; ///< For people; never mangled.
  const char *__file;
  __u32 __line;
  __launch_kind __kind;
  __u32 __dimensions, __object_size, __object_align, __flags;
  const __param *__params;
  __u32 __param_count;
  const __capture *__captures;
  __u32 __capture_count;
  const __site *__sites;
  __u32 __site_count;
  /// The keys of the specialization constants that it reads in this file.
  const __u64 *__constants;
  __u32 __constant_count;
};

enum __constant_flag : __u32 {
  /// A SYCL_EXTERNAL function reads it.
  __read_for_other_files = 1
};

enum class __symbol_kind : __u32 {
  /// The digest is of its key, and the details are its __kernel.
  __kernel,
  /// Lets a host compiler that cannot compute a kernel's binding find it. The
  /// name is what typeid gives, and the details are the binding's text.
  __alias,
  /// The name is what typeid gives for its __constant_named, and the flags are
  /// its __constant_flag.
  __specialization_constant,
  /// The details are the host's variable, which holds the initial value. The
  /// flags are __same_in_all_files if several files may define it.
  __device_global
};

struct __symbol {
  __symbol_kind __kind;
  __u32 __flags;
  __u64 __digest; ///< By which images and other files know it.
  const char *__name;
  const void *__details;
  __u64 __size; ///< Of a device global.
};

/// The device code of one source file, defined by the compiler.
struct __image_set {
  const unsigned char *__bytes; ///< Images, back to back.
  __u64 __size;
  const void *const *__cpu_entries; ///< Indexed as the native CPU image says.
};

/// One source file's symbols and code. Every version starts with its number.
struct __module {
  __u32 __version;
  const __symbol *__symbols; ///< Sorted by kind, and then by digest.
  __u32 __symbol_count;
  const __image_set *__images;
  void *__runtime_state; ///< Starts null; the runtime's to use.
};

} // namespace v1
} // namespace __scythe

/// Called before a file's static constructors and after its destructors.
extern "C" __attribute__((__visibility__("default"))) void
__scythe_register_module(__scythe::__module *);
extern "C" __attribute__((__visibility__("default"))) void
__scythe_unregister_module(__scythe::__module *);

#endif // __SCYTHE_KERNEL_TABLE_H
