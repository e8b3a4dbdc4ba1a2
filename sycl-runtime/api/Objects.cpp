//===- Objects.cpp - References, errors and queries -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Boundary.h"
#include "core/CommandGroup.h"
#include "core/Queue.h"
#include <dlfcn.h>

using namespace scythe::runtime;

void __scythe_retain(Object *Target) noexcept { Target->retain(); }

void __scythe_release(Object *Target) noexcept {
  if (!Target->drop() || isAbandoned())
    return;
  const RuntimeCall Inside;
  delete Target;
}

Object *__scythe_error_create(const __scythe_error *From) noexcept {
  return Ref<ErrorImpl>::make(*From).leak();
}

const __scythe_error *__scythe_error_read(Object *Error) noexcept {
  // An exception that was moved from has none.
  static const ErrorImpl &Empty = *new ErrorImpl({});
  return &(Error ? *static_cast<const ErrorImpl *>(Error) : Empty).Details;
}

const void *__scythe_share_once(const char *Name,
                                const void *Candidate) noexcept {
  struct Shared {
    std::string Name;
    const void *Value;
    const Shared *Next;
  };
  // No lock, since an abandoned runtime must still be able to throw.
  static std::atomic<const Shared *> All;
  auto New = std::make_unique<Shared>(Shared{Name, Candidate, All});
  do {
    for (const Shared *Each = New->Next; Each; Each = Each->Next)
      if (Each->Name == Name)
        return Each->Value;
  } while (!All.compare_exchange_strong(New->Next, New.get()));
  if (Dl_info Home; !isAbandoned() && dladdr(Candidate, &Home))
    dlopen(Home.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
  return New.release()->Value;
}

__scythe_status __scythe_property_add(Object **Values, PropertyId Id,
                                      const Word *Words, Word Count,
                                      bool AreObjects) noexcept {
  return guarded([&] {
    auto New = Ref<PropertyValue>::make();
    New->Id = Id;
    New->Words.assign(Words, Words + Count);
    if (AreObjects)
      for (const Word Each : New->Words)
        // NOLINTNEXTLINE(performance-no-int-to-ptr): a value is words.
        New->Objects.emplace_back(
            implOf<Object>(reinterpret_cast<Object *>(Each)));
    New->Earlier =
        Ref<PropertyValue>::adopt(static_cast<PropertyValue *>(*Values));
    *Values = New.leak();
  });
}

namespace scythe::runtime {

Query::Owner &Query::owner() {
  if (!Rest) {
    Rest = Ref<Owner>::make();
    Rest->Words.assign(Count, First);
    if (FirstObject)
      Rest->Objects.push_back(std::move(FirstObject));
  }
  return *Rest;
}

void Query::addWord(Word Value) {
  if (Count == 0 && !Rest)
    First = Value;
  else
    owner().Words.push_back(Value);
  ++Count;
}

void Query::addObject(Object &Value) {
  if (Count == 0)
    FirstObject = Value;
  else
    owner().Objects.emplace_back(Value);
  addWord(wordOf(&Value));
}

void Query::addText(std::string Text) {
  addWord(wordOf(owner().Texts.emplace_back(std::move(Text)).c_str()));
}

void Query::finish(__scythe_answer &Result) {
  Result.__count = Count;
  Result.__only_word = First;
  Result.__words = Rest ? Rest->Words.data() : &Result.__only_word;
  Result.__owner = Rest ? Rest.leak() : FirstObject.leak();
}

bool answer(const Properties &Options, Query &Q) {
  if (Q.Id == named("property::present"))
    return Q.give(Options.Present);
  return Q.Id == named("property::values") &&
         Q.give(wordOf(Options.Values.get()));
}

} // namespace scythe::runtime

static bool answerByKind(Object &Subject, Query &Q) {
  using Kind = Object::Kind;
  switch (Subject.Is) {
  case Kind::Platform:
    return answer(static_cast<PlatformImpl &>(Subject), Q);
  case Kind::Device:
    return answer(static_cast<DeviceImpl &>(Subject), Q);
  case Kind::Context:
    return answer(static_cast<ContextImpl &>(Subject), Q);
  case Kind::Queue:
    return answer(static_cast<QueueImpl &>(Subject), Q);
  case Kind::Command:
    return answer(static_cast<Command &>(Subject), Q);
  case Kind::Buffer:
    return answer(static_cast<BufferImpl &>(Subject), Q);
  case Kind::Group:
    return answer(static_cast<CommandGroup &>(Subject), Q);
  case Kind::KernelId:
    return answer(static_cast<KernelIdImpl &>(Subject), Q);
  case Kind::Kernel:
    return answer(static_cast<KernelImpl &>(Subject), Q);
  case Kind::Bundle:
    return answer(static_cast<BundleImpl &>(Subject), Q);
  case Kind::Property:
    return Q.Id == named("property::value") &&
           Q.give(static_cast<PropertyValue &>(Subject)
                      .find(PropertyId(Q.Argument))
                      .Words);
  default:
    return false;
  }
}

__scythe_status __scythe_query(Object *Subject, const char *What, Word Argument,
                               __scythe_answer *Result) noexcept {
  return guarded([&] {
    checkedSize(*Result);
    Query Q(What, Argument);
    constexpr std::string_view Program = "program::";
    const bool IsKnown =
        std::string_view(What).substr(0, Program.size()) == Program
            ? answerAboutDevices(Q) || answerAboutKernels(Q) ||
                  answerAboutConstants(Q)
            : answerByKind(implOf<Object>(Subject), Q) ||
                  answerAboutGraphs(*Subject, Q) ||
                  answerAboutNativeObjects(*Subject, Q);
    if (!IsKnown)
      raise(errc::invalid,
            std::string("this object cannot be asked for ") + What);
    Q.finish(*Result);
  });
}
