//===- graph.hpp - sycl_ext_oneapi_graph ------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_EXPERIMENTAL_GRAPH_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_EXPERIMENTAL_GRAPH_HPP

#include <sycl/queue.hpp>

namespace sycl::ext::oneapi::experimental {

class node : public __scythe::__shared<node> {
public:
  using __shared::__shared;
  node() = delete;

  node_type get_type() const {
    return __scythe::__query<node_type>(__impl.__get(), "node::type");
  }
  std::vector<node> get_predecessors() const {
    return __scythe::__query<std::vector<node>>(__impl.__get(),
                                                "node::predecessors");
  }
  std::vector<node> get_successors() const {
    return __scythe::__query<std::vector<node>>(__impl.__get(),
                                                "node::successors");
  }
  static node get_node_from_event(const event &__recorded) {
    return __scythe::__query<node>(__recorded.__impl.__get(), "event::node");
  }

  template <int _Dims> void update_range(range<_Dims> __range) {
    __set_shape(__range);
  }
  template <int _Dims> void update_nd_range(nd_range<_Dims> __range) {
    __set_shape(__range);
  }

private:
  void __set_shape(const __scythe::__launch_shape &__shape) {
    __scythe::__check(__scythe_node_set_shape(__impl.__get(), &__shape));
  }
};

namespace property::graph {
struct no_cycle_check
    : __scythe::__property<__scythe_property::__no_cycle_check> {};
struct assume_buffer_outlives_graph
    : __scythe::__property<__scythe_property::__assume_buffer_outlives_graph> {
};
struct updatable : __scythe::__property<__scythe_property::__updatable> {};
/// Changes nothing: a queue with profiling times any graph.
struct enable_profiling
    : __scythe::__property<__scythe_property::__profile_graph> {};
} // namespace property::graph

namespace property::node {

struct depends_on_all_leaves
    : __scythe::__property<__scythe_property::__depends_on_all_leaves> {};

class depends_on
    : public __scythe::__property<__scythe_property::__depends_on> {
  using __nodes = std::vector<experimental::node>;

public:
  template <class... _Nodes>
  depends_on(const _Nodes &...__all) : __nodes_{__all...} {}
  explicit depends_on(const __scythe::__answer &__value)
      : __nodes_(__scythe::__decode(__value, &__nodes_)) {}

  const __nodes &get_dependencies() const { return __nodes_; }
  void __save(__scythe::__property_values &__values) const {
    __values.__add(__id, __scythe::__objects_of(__nodes_));
  }

private:
  __nodes __nodes_;
};

} // namespace property::node

template <>
class command_graph<graph_state::executable>
    : public __scythe::__shared<command_graph<graph_state::executable>> {
public:
  using __shared::__shared;
  command_graph() = delete;

  // Launches that were submitted before an update do not see it.
  inline void update(const command_graph<graph_state::modifiable> &);
  void update(const node &__changed) { __update(__changed.__impl); }
  void update(const std::vector<node> &__changed) {
    __scythe::__check(__scythe_graph_update(__impl.__get(),
                                            __scythe::__objects_of(__changed)));
  }

  /// No node allocates memory.
  std::size_t get_required_mem_size() const { return 0; }

private:
  void __update(const __scythe::__handle &__from) {
    __scythe_object *const __one = __from.__get();
    __scythe::__check(__scythe_graph_update(__impl.__get(), {&__one, 1}));
  }
};

/// Command groups, of which a node runs one.
class dynamic_command_group : public __scythe::__shared<dynamic_command_group> {
public:
  template <graph_state _State>
  dynamic_command_group(
      const command_graph<_State> &__graph,
      const std::vector<std::function<void(handler &)>> &__functions) {
    if (__functions.empty())
      __scythe::__raise(errc::invalid,
                        "a dynamic_command_group needs a command group");
    for (const auto &__function : __functions) {
      handler __cgh(__graph.__impl.__get());
      __function(__cgh);
      __scythe::__check(
          __scythe_dynamic_group_add(__impl.__out(), __cgh.__group));
    }
  }

  std::size_t get_active_index() const {
    return __scythe::__query<std::size_t>(__impl.__get(), "active_index");
  }
  void set_active_index(std::size_t __index) {
    __scythe::__check(__scythe_dynamic_group_select(__impl.__get(), __index));
  }
};

template <graph_state _State>
class command_graph : public __scythe::__shared<command_graph<_State>> {
public:
  using __scythe::__shared<command_graph>::__impl;

  explicit command_graph(__scythe::__adopt __from) {
    __impl = static_cast<__scythe::__handle &&>(__from.__impl);
  }
  command_graph(const context &__context, const device &__device,
                const property_list &__list = {}) {
    __scythe::__check(__scythe_graph_create(__context.__impl.__get(),
                                            __device.__impl.__get(),
                                            __list.__get(), __impl.__out()));
  }
  explicit command_graph(const queue &__queue, const property_list &__list = {})
      : command_graph(__queue.get_context(), __queue.get_device(), __list) {}

  node add(const property_list &__list = {}) {
    return add([](handler &) {}, __list);
  }
  template <
      class _Function,
      __scythe::__require<std::is_invocable_v<_Function &, handler &>> = 0>
  node add(_Function __function, const property_list &__list = {}) {
    handler __cgh(__impl.__get());
    __function(__cgh);
    return __add(__cgh.__group, __list);
  }
  node add(const dynamic_command_group &__groups,
           const property_list &__list = {}) {
    return __add(__groups.__impl.__get(), __list);
  }

  void make_edge(const node &__from, const node &__to) {
    __scythe::__check(__scythe_graph_connect(
        __impl.__get(), __from.__impl.__get(), __to.__impl.__get()));
  }

  void begin_recording(const queue &__queue, const property_list & = {}) {
    __record(__queue.__impl.__get(), true);
  }
  void begin_recording(const std::vector<queue> &__queues,
                       const property_list & = {}) {
    for (const queue &__queue : __queues)
      begin_recording(__queue);
  }
  void end_recording() { __record(nullptr, false); }
  void end_recording(const queue &__queue) {
    __record(__queue.__impl.__get(), false);
  }
  void end_recording(const std::vector<queue> &__queues) {
    for (const queue &__queue : __queues)
      end_recording(__queue);
  }

  command_graph<graph_state::executable>
  finalize(const property_list &__list = {}) const {
    __scythe::__adopt __result;
    __scythe::__check(__scythe_graph_finalize(__impl.__get(), __list.__get(),
                                              __result.__impl.__out()));
    return command_graph<graph_state::executable>(
        static_cast<__scythe::__adopt &&>(__result));
  }

  std::vector<node> get_nodes() const {
    return __scythe::__query<std::vector<node>>(__impl.__get(), "graph::nodes");
  }
  std::vector<node> get_root_nodes() const {
    return __scythe::__query<std::vector<node>>(__impl.__get(), "graph::roots");
  }

  /// Writes the graph in Graphviz's language to a file that ends in ".dot".
  void print_graph(const std::string &__path, bool __verbose = false) const {
    __scythe::__check(
        __scythe_graph_print(__impl.__get(), __path.c_str(), __verbose));
  }

private:
  node __add(__scythe_object *__content, const property_list &__list) {
    __scythe::__adopt __result;
    __scythe::__check(__scythe_graph_add(
        __impl.__get(), __content, __list.__get(), __result.__impl.__out()));
    return node(static_cast<__scythe::__adopt &&>(__result));
  }
  void __record(__scythe_object *__queue, bool __begins) {
    __scythe::__check(__scythe_graph_record(__impl.__get(), __queue, __begins));
  }
};

inline void command_graph<graph_state::executable>::update(
    const command_graph<graph_state::modifiable> &__graph) {
  __update(__graph.__impl);
}

/// An argument of kernels in a graph, whose value can change.
template <class _T>
class dynamic_parameter : public __scythe::__shared<dynamic_parameter<_T>> {
public:
  dynamic_parameter(const _T &__value) { update(__value); }
  dynamic_parameter(const command_graph<graph_state::modifiable> &,
                    const _T &__value) {
    update(__value);
  }

  void update(const _T &__value) {
    const __scythe_argument_entry __entry =
        __scythe::__describe_argument(0, __value);
    __scythe::__check(
        __scythe_dynamic_parameter_set(this->__impl.__out(), &__entry));
  }
};

} // namespace sycl::ext::oneapi::experimental

__SCYTHE_BEGIN_SYCL

inline auto queue::ext_oneapi_get_graph() const
    -> ext::oneapi::experimental::command_graph<> {
  return __scythe::__query<ext::oneapi::experimental::command_graph<>>(
      __impl.__get(), "queue::graph");
}

__SCYTHE_END_SYCL

template <>
struct std::hash<sycl::ext::oneapi::experimental::node> : __scythe::__hasher {};
template <sycl::ext::oneapi::experimental::graph_state _State>
struct std::hash<sycl::ext::oneapi::experimental::command_graph<_State>>
    : __scythe::__hasher {};

#endif // __SCYTHE_SYCL_EXT_ONEAPI_EXPERIMENTAL_GRAPH_HPP
