//===- AsyncErrors.cpp - Errors that arrive later -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "AsyncErrors.h"
#include <cstdio>
#include <iostream>

namespace scythe::runtime {

void AsyncErrors::add(std::exception_ptr Problem) {
  const std::lock_guard Guard(Lock);
  Pending.push_back(std::move(Problem));
}

void AsyncErrors::deliver() {
  sycl::exception_list List;
  {
    const std::lock_guard Guard(Lock);
    List.__errors.swap(Pending);
  }
  if (List.size() == 0)
    return;
  if (Handler)
    return Handler(std::move(List));
  for (const std::exception_ptr &Problem : List)
    printError(Problem);
  std::fputs("note: give the queue an async_handler to handle such errors\n",
             stderr);
  std::terminate();
}

void AsyncErrors::follow(const std::shared_ptr<AsyncErrors> &Earlier) {
  // Locking an entry could leave this thread to destroy a user's handler.
  const auto IsStale = [&](const std::weak_ptr<AsyncErrors> &Each) {
    return Each.expired() ||
           (!Each.owner_before(Earlier) && !Earlier.owner_before(Each));
  };
  const std::lock_guard Guard(Lock);
  Followed.erase(std::remove_if(Followed.begin(), Followed.end(), IsStale),
                 Followed.end());
  Followed.push_back(Earlier);
}

void AsyncErrors::deliverWithFollowed() {
  std::vector<std::shared_ptr<AsyncErrors>> Found;
  const auto AddFollowedBy = [&](AsyncErrors &Later) {
    const std::lock_guard Guard(Later.Lock);
    for (const std::weak_ptr<AsyncErrors> &Each : Later.Followed)
      if (std::shared_ptr<AsyncErrors> Earlier = Each.lock();
          Earlier &&
          std::find(Found.begin(), Found.end(), Earlier) == Found.end())
        Found.push_back(std::move(Earlier));
  };
  AddFollowedBy(*this);
  for (std::size_t Next = 0; Next != Found.size();)
    AddFollowedBy(*Found[Next++]);
  for (const std::shared_ptr<AsyncErrors> &Earlier : Found)
    Earlier->deliver();
  deliver();
}

void printError(const std::exception_ptr &Problem) {
  std::cout.flush();
  std::fflush(nullptr);
  try {
    std::rethrow_exception(Problem);
  } catch (const std::exception &Known) {
    std::fprintf(stderr, "error: %s\n", Known.what());
  } catch (...) {
    std::fputs("error: an exception that is not a std::exception\n", stderr);
  }
}

void exitWith(const std::exception_ptr &Problem) {
  // A second failure waits here for the end, so there is one report.
  static std::mutex FirstOnly;
  FirstOnly.lock();
  printError(Problem);
  std::fflush(stderr);
  std::_Exit(1);
}

static std::string fillInValues(std::string Text,
                                const image::FaultRecord &Record,
                                unsigned Count) {
  for (unsigned I = 0; I < Count && I < std::size(Record.Values); ++I) {
    const std::string Mark = "{" + std::to_string(I) + "}";
    // A negative index is likelier than one past 2^63.
    const auto Value = static_cast<std::int64_t>(Record.Values[I]);
    for (std::size_t At = 0; (At = Text.find(Mark, At)) != std::string::npos;)
      Text.replace(At, Mark.size(), std::to_string(Value));
  }
  return Text;
}

static std::string numberFrames(std::string_view Trace) {
  std::string Text;
  for (unsigned Number = 1; !Trace.empty(); ++Number) {
    const std::string_view Frame = Trace.substr(0, Trace.find('\n'));
    Text += "\n  [" + std::to_string(Number) + "] " + std::string(Frame);
    Trace.remove_prefix(std::min(Frame.size() + 1, Trace.size()));
  }
  return Text;
}

static std::string traceOf(const image::FaultRecord &Record,
                           const Image &Source) {
  const Array<image::Fault> Sites = Source.faults();
  std::string Trace(Source.text(Sites[Record.Fault].Trace));
  const auto &[Count, Calls] = Record.Callers;
  constexpr std::uint32_t Capacity = image::FaultCallers::Capacity;
  for (std::uint32_t I = 0; I < std::min(Count, Capacity); ++I) {
    if (I == Capacity - 1 && Count > Capacity)
      Trace += "(" + std::to_string(Count - Capacity) + " more)\n";
    if (Calls[I] < Sites.size())
      Trace += Source.text(Sites[Calls[I]].Trace);
  }
  return Trace;
}

std::string describeFault(const image::FaultRecord &Record,
                          const DeviceImpl &Device,
                          const LoadedKernel *Culprit) {
  std::string Text =
      "exception thrown during kernel execution on " + Device.describe();
  if (!Culprit || Record.Fault >= Culprit->Source.faults().size())
    return Text;
  const Image &Source = Culprit->Source;
  const image::Fault &Site = Source.faults()[Record.Fault];
  if (Site.What.Count)
    Text += "\n  " + fillInValues(std::string(Source.text(Site.What)), Record,
                                  Site.ValueCount);
  if (Site.DebugLevel == 0)
    return Text + "\n  Compile with -g1 to see more.";

  std::string Item;
  for (unsigned D = std::min(Culprit->Record.Entry.__dimensions, 3U); D-- > 0;)
    append(Item, ", ", std::to_string(Record.GlobalId[D]));
  Text += "\n  in work-item (" + Item + ") of " + Culprit->Record.describe();
  if (Site.DebugLevel == 1)
    return Text + "\n  Compile with -g2 for a device stack trace.";
  return Text + "\nDevice stack trace:" + numberFrames(traceOf(Record, Source));
}

} // namespace scythe::runtime
