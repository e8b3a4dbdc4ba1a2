//===- Boundary.h - What all exported functions share -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_API_BOUNDARY_H
#define SCYTHE_SYCL_RUNTIME_API_BOUNDARY_H

#include "core/Failure.h"
#include "core/Process.h"
#include <deque>
#include <string_view>

namespace scythe::runtime {

/// Runs the body of an exported function, and returns what it throws.
template <class Function> __scythe_status guarded(Function Body) noexcept {
  try {
    const RuntimeCall Inside;
    if (isAbandoned())
      raiseAbandoned();
    Body();
    return nullptr;
  } catch (...) {
    return Failure::current().Cause.leak();
  }
}

/// Lets a switch choose among the names of queries.
constexpr std::uint64_t named(std::string_view Name) {
  std::uint64_t Hash = 0;
  for (const char Letter : Name)
    Hash = Hash * 131 + static_cast<unsigned char>(Letter);
  return Hash;
}

/// One call of __scythe_query.
class Query {
public:
  Query(const char *Name, Word Argument)
      : Id(named(Name)), Argument(Argument) {}

  template <class T> T *pointer() const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): an argument is one word.
    return reinterpret_cast<T *>(Argument);
  }
  template <class T> T &object() const { return implOf<T>(pointer<Object>()); }

  /// Adds to the answer. An object may be a reference, a pointer or a Ref.
  template <class... Parts> bool give(const Parts &...Each) {
    (add(Each), ...);
    return true;
  }
  void finish(__scythe_answer &Result);

  const std::uint64_t Id;
  const Word Argument;

private:
  /// What an answer of more than one number or object lives in.
  struct Owner : Object {
    std::vector<Word> Words;
    std::deque<std::string> Texts;
    std::vector<Ref<Object>> Objects;
  };

  Owner &owner();
  void addWord(Word Value);
  void addObject(Object &Value);
  void addText(std::string Text);

  template <class T> void add(const std::vector<T> &All) {
    for (const T &Each : All)
      add(Each);
  }
  template <class T> void add(const Ref<T> &Value) { addObject(*Value); }
  template <class T> void add(const T &Value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>)
      addWord(static_cast<Word>(Value));
    else if constexpr (std::is_base_of_v<Object, T>)
      addObject(const_cast<T &>(Value));
    else if constexpr (std::is_convertible_v<T, const Object *>)
      add(*Value);
    else
      addText(Value);
  }

  std::size_t Count = 0;
  Word First = 0;
  Ref<Object> FirstObject;
  Ref<Owner> Rest;
};

/// An address that outlives the answer.
inline Word wordOf(const void *Address) {
  return reinterpret_cast<Word>(Address);
}

struct BufferImpl;
struct Command;
struct ContextImpl;
struct DeviceImpl;
struct KernelImpl;
struct PlatformImpl;
struct Properties;
struct QueueImpl;
class BundleImpl;
class CommandGroup;
class KernelIdImpl;

// Each returns whether it knows the query.
bool answer(PlatformImpl &Platform, Query &Q);
bool answer(DeviceImpl &Device, Query &Q);
bool answer(ContextImpl &Context, Query &Q);
bool answer(QueueImpl &Queue, Query &Q);
bool answer(CommandGroup &Group, Query &Q);
bool answer(Command &Event, Query &Q);
bool answer(BufferImpl &Buffer, Query &Q);
bool answer(KernelIdImpl &Id, Query &Q);
bool answer(KernelImpl &Kernel, Query &Q);
bool answer(BundleImpl &Bundle, Query &Q);
bool answer(const Properties &Options, Query &Q);
bool answerAboutDevices(Query &Q);
bool answerAboutKernels(Query &Q);
bool answerAboutConstants(Query &Q);
bool answerAboutMemory(ContextImpl &Context, Query &Q);
bool answerAboutGraphs(Object &Subject, Query &Q);
bool answerAboutNativeObjects(Object &Subject, Query &Q);
bool answerReductionPlan(const DeviceImpl &Device, Query &Q);

/// The keys of specialization constants.
std::vector<Word> constantsReadBy(const KernelIdImpl &Id);
/// Completes a layout that has its format and sizes, and returns its extent.
Word layOutImage(__scythe_texels &Layout);
/// What default_selector_v gives.
int scoreOf(const DeviceImpl &Device);
DeviceImpl &defaultDevice();

/// Null for an empty callback.
inline std::shared_ptr<const Callback> share(Callback Code) {
  return Code ? std::make_shared<const Callback>(std::move(Code)) : nullptr;
}

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_API_BOUNDARY_H
