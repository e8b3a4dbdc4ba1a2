//===- runtime_api.h - The C interface of libscythe -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// All that passes between a program and the runtime. No C++ exception or
/// standard type crosses it, so the two may use different standard libraries. A
/// struct that may grow starts with its size. Enumerators are only ever added.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_RUNTIME_API_H
#define __SCYTHE_RUNTIME_API_H

#include <scythe/kernel_table.h>
#include <sycl/image/enums.hpp>

extern "C" {

using __scythe_word = unsigned long;

/// Anything that the runtime owns. References are counted.
struct __scythe_object;
/// Null for success; else an error, which the caller now owns.
using __scythe_status = __scythe_object *;

struct __scythe_objects {
  __scythe_object *const *__first;
  __scythe_word __count;
};

/// Code of the program. A function that is given one destroys it when it is no
/// longer needed, also if that function fails.
struct __scythe_callback {
  void *__state = nullptr;
  __scythe_status (*__call)(void *__state, void *__argument) = nullptr;
  void (*__destroy)(void *__state) = nullptr;
};

struct __scythe_error {
  __scythe_word __size = sizeof(__scythe_error);
  int __code = 0; ///< A sycl::errc.
  const char *__what = nullptr;
  /// For an exception of the program's. Only the program calls it, to throw.
  __scythe_callback __rethrow;
};

/// Each word is a number, a text or an object. They last as long as the owner,
/// which the caller releases unless it is null.
struct __scythe_answer {
  __scythe_word __size = sizeof(__scythe_answer);
  const __scythe_word *__words = nullptr;
  __scythe_word __count = 0;
  __scythe_object *__owner = nullptr;
  __scythe_word __only_word = 0;
};

/// The argument of a query for a kernel or a specialization constant.
struct __scythe_symbol_name {
  __scythe::__module *__home;
  const char *__name;
};

enum class __scythe_property : unsigned {
  __in_order,
  __enable_profiling,
  __no_init,
  __use_host_ptr,
  __use_mutex, ///< A std::mutex, and its pthread_mutex_t.
  __context_bound,
  __initialize_to_identity,
  __discard_events,
  __priority_normal,
  __priority_low,
  __priority_high,
  __no_cycle_check,
  __assume_buffer_outlives_graph,
  __updatable,
  __profile_graph,
  __depends_on, ///< Nodes of a graph.
  __depends_on_all_leaves,
  __immediate_command_list,
  __no_immediate_command_list
};

struct __scythe_properties {
  __scythe_word __present;   ///< Bit N is the property of value N.
  __scythe_object *__values; ///< Null if none has a value.
};

enum class __scythe_selector : unsigned {
  __custom,
  __default,
  __cpu,
  __gpu,
  __accelerator
};

/// What a sycl::event holds. The queue may be null.
struct __scythe_event {
  __scythe_object *__command, *__queue;
};

struct __scythe_events {
  const __scythe_event *__first = nullptr;
  __scythe_word __count = 0;
};

/// A box of elements inside a row-major array.
struct __scythe_window {
  __scythe_word __element_size;
  int __dims;
  const __scythe_word *__whole, *__range, *__offset;
};

/// The argument of a buffer's allocator. It asks for memory if \c __memory is
/// null, and else gives that memory back.
struct __scythe_allocation {
  void *__memory;
  __scythe_word __bytes;
};

struct __scythe_buffer_source {
  enum __kind : unsigned {
    __nothing,
    __read_only,     ///< No kernel can write to the buffer.
    __initial_value, ///< Kernels can, but not to this memory.
    __writable,
    __transient ///< Copied at once.
  };

  __kind __what = __nothing;
  const void *__data = nullptr;
  /// Never called; it keeps the data alive.
  __scythe_callback __owner = {};
};

struct __scythe_buffer {
  __scythe_word __size = sizeof(__scythe_buffer);
  __scythe_window __box;
  __scythe_word __alignment;
  __scythe_buffer_source __source;
  /// Without one, the runtime uses its own.
  __scythe_callback __allocator;
  __scythe_properties __properties;
};

/// The start of every accessor to a buffer. It owns nothing, so kernel objects
/// stay trivially copyable; a command group keeps the buffer alive.
struct __scythe_accessor {
  enum __flag : __scythe_word {
    __writes = 1,
    __no_init = 2,
    __covers_buffer = 4,
    __placeholder = 8,
    __for_host_task = 16,
    __is_image = 32,
    /// The rest of the word tells accessors apart.
    __serial_step = 256
  };
  /// The identities of what has no buffer, and is bound at each launch.
  enum __special : __scythe_word {
    __constants = 1, ///< The values of specialization constants.
    __scratch,       ///< Device memory, at the offset in \c __data.
    __counter ///< A word that is zero, and that the kernel must leave zero.
  };

  /// The first element of the window, so that indexing needs no offset.
  void *__data = nullptr;
  __scythe_word __buffer = 0;
  __scythe_word __identity = 0;
};

/// The start of every local accessor.
struct __scythe_local_accessor {
  static constexpr __scythe_word __most_alignment = 128;
  /// The identity of one that gets its offset when it is a kernel's argument.
  static constexpr __scythe_word __unplaced = ~__scythe_word();

  __scythe_word __offset = 0;
  __scythe_word __identity = 0;
};

/// How the elements of an image lie in a buffer of bytes.
struct __scythe_texels {
  /// Width, height and depth. Those that the image lacks are 1.
  int __size[3];
  sycl::image_channel_order __order;
  sycl::image_channel_type __type;
  unsigned char __dims, __channels;
  __scythe_word __texel_bytes, __row_pitch, __slice_pitch;
};

/// An accessor through which a kernel may sample an image.
struct __scythe_image_accessor {
  static constexpr unsigned __most_textures = 4;

  __scythe_accessor __core;
  __scythe_texels __texels;
  /// The device's objects for sampling, or zero. They go with the kernel's
  /// samplers, or the first with the image's own.
  __scythe_word __textures[__most_textures];
  bool __has_sampler;
  sycl::image_sampler __sampler;
};

/// The start of a sycl::sampler.
struct __scythe_sampler {
  __scythe_word __texture = __scythe_image_accessor::__most_textures;
  sycl::image_sampler __modes;
};

/// The index space of a launch, fastest dimension first.
struct __scythe_launch_shape {
  enum __grouping : unsigned {
    __any_groups,
    __given_groups,
    /// \c __global counts groups, not work-items.
    __hierarchical_groups,
    /// The same, but the runtime may choose a \c __local other than one.
    __unsized_groups
  };

  unsigned __size = sizeof(__scythe_launch_shape);
  __grouping __groups = __any_groups;
  __scythe_word __dims = 0; ///< Zero for a single task.
  __scythe_word __global[3] = {1, 1, 1}, __local[3] = {1, 1, 1},
                __offset[3] = {};
};

/// The start of each struct that describes something to a command group.
struct __scythe_entry {
  enum __kind : unsigned {
    __kernel,
    __kernel_object,
    __copy,
    __fill,
    __prefetch,
    __host_work,
    __barrier,
    __graph,
    // These are no commands, and a group may have any number of them.
    __requirement,
    __argument,
    __constant,
    __bundle
  };

  unsigned __size;
  __kind __what;
};

#define __SCYTHE_ENTRY(kind)                                                   \
  static constexpr __scythe_entry __describe() {                               \
    return {sizeof(__scythe_##kind##_entry), __scythe_entry::__##kind};        \
  }                                                                            \
  __scythe_entry __head

struct __scythe_kernel_entry {
  __SCYTHE_ENTRY(kernel);
  __scythe::__module *__home;
  const char *__binding;
  /// Starts null. The runtime keeps what the binding means here.
  void **__cache;
  const void *__object;
  __scythe_word __object_size;
  const __scythe_launch_shape *__shape;
};

struct __scythe_kernel_object_entry {
  __SCYTHE_ENTRY(kernel_object);
  __scythe_object *__kernel;
  const __scythe_launch_shape *__shape;
};

/// An accessor and its window, or else a pointer.
struct __scythe_operand {
  const void *__pointer = nullptr;
  /// The pointer is into the host's variable, and means the device's.
  bool __is_device_global = false;
  const __scythe_accessor *__accessor = nullptr;
  /// With a pointer, it has no dimensions, or is rows that lie apart.
  __scythe_window __box = {};
};

struct __scythe_copy_entry {
  __SCYTHE_ENTRY(copy);
  __scythe_operand __to, __from;
  __scythe_word __bytes; ///< If both sides are pointers.
};

struct __scythe_fill_entry {
  __SCYTHE_ENTRY(fill);
  __scythe_operand __to;
  const void *__pattern;
  __scythe_word __pattern_size;
  __scythe_word __count; ///< For a pointer.
  bool __is_memset;
};

struct __scythe_prefetch_entry {
  __SCYTHE_ENTRY(prefetch);
  const void *__start;
  __scythe_word __bytes;
  bool __is_advice;
};

/// The callback's argument is the object of a sycl::interop_handle, or null.
struct __scythe_host_work_entry {
  enum __role : unsigned {
    __task,
    __interop_task,
    __native_command,
    /// No command: it runs after the group's, and before that is complete.
    __epilogue
  };

  __SCYTHE_ENTRY(host_work);
  __role __as;
  __scythe_callback __work;
  /// Where the program asks for it, for a trace.
  const char *__file;
  unsigned __line;
};

/// Later commands of the queue wait for it.
struct __scythe_barrier_entry {
  __SCYTHE_ENTRY(barrier);
  bool __follows_all;
};

struct __scythe_graph_entry {
  __SCYTHE_ENTRY(graph);
  __scythe_object *__executable;
};

struct __scythe_requirement_entry {
  __SCYTHE_ENTRY(requirement);
  const __scythe_accessor *__accessor;
};

struct __scythe_argument_entry {
  enum __form : unsigned {
    __bytes,
    __pointer,
    __accessor,
    __local_accessor,
    __dynamic ///< \c __value is the object of a dynamic parameter.
  };

  __SCYTHE_ENTRY(argument);
  int __index;
  __form __as;
  const void *__value;
  __scythe_word __value_size;
  __scythe_word __local_bytes;
};

struct __scythe_constant_entry {
  __SCYTHE_ENTRY(constant);
  __scythe_word __key;
  const void *__value;
  __scythe_word __value_size;
};

struct __scythe_bundle_entry {
  __SCYTHE_ENTRY(bundle);
  __scythe_object *__bundle;
};

#undef __SCYTHE_ENTRY

/// Where a command group lives, so that it needs no allocation.
struct __scythe_group_room {
  __scythe_word __size = sizeof(__scythe_group_room);
  alignas(64) unsigned char __bytes[3072 - 64];
};

/// What a new kernel bundle holds.
enum class __scythe_bundle_source : unsigned {
  __all_kernels,
  __listed_kernels,
  __joined_bundles, ///< The bundles' own devices count, and must be the same.
  __linked_bundles, ///< Those that they share count.
  __built_bundles   ///< For the devices that are given.
};

enum class __scythe_native_kind : unsigned {
  __platform,
  __device,
  __context,
  __queue,
  __event,
  __buffer,
  __kernel,
  __bundle
};

struct __scythe_native {
  __scythe_word __size = sizeof(__scythe_native);
  int __backend;
  __scythe_native_kind __kind;
  __scythe_word __handle;
  __scythe_object *__context = nullptr;
  /// For a context or a queue: see __scythe_queue_create.
  __scythe_callback __handler = {};
  /// For a buffer: the command after which it may be used, or null.
  __scythe_object *__available = nullptr;
  /// For the buffer of an image. It comes with the dimensions, and is filled
  /// in.
  __scythe_texels *__image = nullptr;
  /// For a bundle.
  bool __is_executable = false;
};

// An object that a function creates goes to its last parameter.
#pragma GCC visibility push(default)

void __scythe_retain(__scythe_object *) noexcept;
void __scythe_release(__scythe_object *) noexcept;

/// The one way to ask about an object, or if that is null, about the program.
/// \p __what is a name such as "device::vendor".
__scythe_status __scythe_query(__scythe_object *, const char *__what,
                               __scythe_word __argument,
                               __scythe_answer *) noexcept;

/// An object that holds a copy of the error, text and all.
__scythe_object *__scythe_error_create(const __scythe_error *) noexcept;
const __scythe_error *__scythe_error_read(__scythe_object *) noexcept;
/// The first candidate that was offered under this name. Its library then stays
/// loaded.
const void *__scythe_share_once(const char *__name,
                                const void *__candidate) noexcept;

/// Replaces \p __values, which may be null, by a list with one more value.
__scythe_status __scythe_property_add(__scythe_object **__values,
                                      __scythe_property,
                                      const __scythe_word *__words,
                                      __scythe_word __count,
                                      bool __are_objects) noexcept;

/// The argument of a selector of the program's.
struct __scythe_candidate {
  __scythe_object *__device;
  int __score;
};
__scythe_status __scythe_device_select(__scythe_selector,
                                       const __scythe_callback *__score,
                                       __scythe_object **) noexcept;

/// A handler's argument is a __scythe_objects of errors, which it does not own.
/// Without a context, a queue takes its platform's default one.
__scythe_status __scythe_context_create(__scythe_objects __devices,
                                        const __scythe_callback *__handler,
                                        __scythe_properties,
                                        __scythe_object **) noexcept;
__scythe_status __scythe_queue_create(__scythe_object *__context,
                                      __scythe_object *__device,
                                      const __scythe_callback *__handler,
                                      __scythe_properties,
                                      __scythe_object **) noexcept;
/// A command that is complete.
__scythe_object *__scythe_event_create() noexcept;

/// Both take a queue, or the like part of an event.
__scythe_status __scythe_wait(__scythe_object *) noexcept;
__scythe_status __scythe_throw_asynchronous(__scythe_object *) noexcept;

/// \p __target is a queue or a graph. The group is not counted, but ended.
__scythe_status __scythe_group_begin(__scythe_object *__target,
                                     __scythe_group_room *,
                                     __scythe_object **) noexcept;
void __scythe_group_end(__scythe_object *) noexcept;
__scythe_status __scythe_group_depend(__scythe_object *,
                                      __scythe_events) noexcept;
__scythe_status __scythe_group_add(__scythe_object *,
                                   const __scythe_entry *) noexcept;
/// Sets local memory aside for each work-group of the group's kernel.
__scythe_status __scythe_group_reserve(__scythe_object *,
                                       const __scythe_window *,
                                       __scythe_word __alignment,
                                       __scythe_local_accessor *) noexcept;
/// Gives an offset, aligned to 256 bytes, for __scythe_accessor::__scratch.
__scythe_word __scythe_group_scratch(__scythe_object *,
                                     __scythe_word __bytes) noexcept;
/// Gives a __scythe::__stream_log, which is printed after the group's command.
__scythe_status __scythe_group_stream(__scythe_object *,
                                      __scythe_word __capacity,
                                      void **) noexcept;
/// \p __fallback is a second queue, or null.
__scythe_status __scythe_group_submit(__scythe_object *,
                                      __scythe_object *__fallback,
                                      __scythe_event *) noexcept;
/// Submits a group that is one command.
__scythe_status __scythe_queue_submit(__scythe_object *, __scythe_events,
                                      const __scythe_entry *,
                                      __scythe_event *) noexcept;

__scythe_status __scythe_buffer_create(const __scythe_buffer *,
                                       __scythe_object **) noexcept;
/// A sub-buffer, or if the window has no offset, a reinterpretation.
__scythe_status __scythe_buffer_view(__scythe_object *, const __scythe_window *,
                                     __scythe_object **) noexcept;
__scythe_status __scythe_buffer_set_write_back(__scythe_object *,
                                               bool) noexcept;
/// The destructor hands the address of the contents to \p __writer, if that is
/// not empty.
__scythe_status
__scythe_buffer_set_final_data(__scythe_object *,
                               const __scythe_callback *__writer) noexcept;
/// Checks an image, and fills in the rest of its description. A pitch of zero
/// means no padding. The result counts the bytes up to the last element's end.
__scythe_status __scythe_image_lay_out(const __scythe_word *__range,
                                       __scythe_texels *,
                                       __scythe_word *) noexcept;
/// The accessor comes with its flags. Without a group, it is a placeholder.
__scythe_status __scythe_accessor_attach(__scythe_accessor *,
                                         __scythe_object *__buffer,
                                         __scythe_object *__group,
                                         const __scythe_window *,
                                         __scythe_properties) noexcept;
/// Waits until the host may use the data, which it may while the result lives.
__scythe_status __scythe_accessor_lock(const __scythe_accessor *,
                                       const __scythe_window *,
                                       __scythe_object **) noexcept;

/// \p __place is a queue, or a context with a device that may be null.
/// \p __kind is a sycl::usm::alloc. The result is null if there is no room.
__scythe_status __scythe_usm_allocate(__scythe_object *__place,
                                      __scythe_object *__device, int __kind,
                                      __scythe_word __alignment,
                                      __scythe_word __bytes, void **) noexcept;
__scythe_status __scythe_usm_free(void *) noexcept;

/// For a \p __trial the result is null, and no error, if there is no such
/// bundle. Without a context, that of the first part counts.
__scythe_status __scythe_bundle_create(__scythe_object *__context,
                                       __scythe_objects __devices,
                                       __scythe_bundle_source,
                                       __scythe_objects __parts, bool __trial,
                                       __scythe_object **) noexcept;
__scythe_status
__scythe_bundle_set_constant(__scythe_object *,
                             const __scythe_constant_entry *) noexcept;

/// The queries whose names end in "native" go the other way.
__scythe_status __scythe_native_adopt(const __scythe_native *,
                                      __scythe_object **) noexcept;

__scythe_status __scythe_graph_create(__scythe_object *__context,
                                      __scythe_object *__device,
                                      __scythe_properties,
                                      __scythe_object **) noexcept;
/// \p __content is a command group or a dynamic one.
__scythe_status __scythe_graph_add(__scythe_object *,
                                   __scythe_object *__content,
                                   __scythe_properties,
                                   __scythe_object **) noexcept;
__scythe_status __scythe_graph_connect(__scythe_object *,
                                       __scythe_object *__from,
                                       __scythe_object *__to) noexcept;
/// Ending it for a null queue ends it for all.
__scythe_status __scythe_graph_record(__scythe_object *,
                                      __scythe_object *__queue,
                                      bool __begins) noexcept;
__scythe_status __scythe_graph_finalize(__scythe_object *, __scythe_properties,
                                        __scythe_object **) noexcept;
/// \p __from is one modifiable graph, or else nodes.
__scythe_status __scythe_graph_update(__scythe_object *__executable,
                                      __scythe_objects __from) noexcept;
__scythe_status __scythe_graph_print(__scythe_object *, const char *__path,
                                     bool __verbose) noexcept;
__scythe_status __scythe_node_set_shape(__scythe_object *,
                                        const __scythe_launch_shape *) noexcept;
/// These two create the object if it is null.
__scythe_status
__scythe_dynamic_parameter_set(__scythe_object **,
                               const __scythe_argument_entry *) noexcept;
__scythe_status __scythe_dynamic_group_add(__scythe_object **,
                                           __scythe_object *__group) noexcept;
__scythe_status __scythe_dynamic_group_select(__scythe_object *,
                                              __scythe_word __index) noexcept;

#pragma GCC visibility pop

} // extern "C"

#endif // __SCYTHE_RUNTIME_API_H
