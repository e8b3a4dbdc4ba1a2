//===- Constants.h - Specialization constants that are set ------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_CONSTANTS_H
#define SCYTHE_SYCL_RUNTIME_CORE_CONSTANTS_H

#include <algorithm>
#include <cstring>
#include <vector>

namespace scythe::runtime {

/// The table that __scythe::__find_constant reads.
class Constants {
public:
  using Word = unsigned long;

  void set(Word Key, const void *Value, std::size_t Size) {
    const std::size_t Count = (Size + sizeof(Word) - 1) / sizeof(Word);
    if (Words.empty())
      Words.push_back(0);
    std::size_t At = 0;
    while (Words[At] != 0 && Words[At] != Key)
      At += 2 + Words[At + 1];
    if (Words[At] == 0) {
      Words.resize(Words.size() + 2 + Count);
      Words[At] = Key;
      Words[At + 1] = Count;
    }
    std::memcpy(&Words[At + 2], Value,
                std::min(Size, Words[At + 1] * sizeof(Word)));
  }

  void merge(const Constants &Others) {
    const std::vector<Word> &From = Others.Words;
    for (std::size_t At = 0; At + 1 < From.size(); At += 2 + From[At + 1])
      set(From[At], &From[At + 2], From[At + 1] * sizeof(Word));
  }

  /// Empty if it is not set.
  std::vector<Word> valueOf(Word Key) const {
    for (std::size_t At = 0; At + 1 < Words.size(); At += 2 + Words[At + 1])
      if (Words[At] == Key)
        return {&Words[At + 2], &Words[At + 2 + Words[At + 1]]};
    return {};
  }

  bool empty() const { return Words.empty(); }
  const void *data() const { return empty() ? nullptr : Words.data(); }
  const std::vector<Word> &words() const { return Words; }

private:
  std::vector<Word> Words;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_CONSTANTS_H
