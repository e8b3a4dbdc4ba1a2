//===- DeviceFilter.cpp - ONEAPI_DEVICE_SELECTOR --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "DeviceFilter.h"
#include "Failure.h"
#include <cctype>
#include <charconv>
#include <cstdlib>

namespace scythe::runtime {

/// The pieces between separators, in lower case and without blanks.
static std::vector<std::string> split(std::string_view Text, char Separator) {
  std::vector<std::string> Pieces(1);
  for (const unsigned char Letter : Text)
    if (Letter == Separator)
      Pieces.emplace_back();
    else if (!std::isspace(Letter))
      Pieces.back() += static_cast<char>(std::tolower(Letter));
  return Pieces;
}

DeviceFilter::DeviceFilter(std::string Spelling) : Text(std::move(Spelling)) {
  for (const std::string &Piece : split(Text, ';'))
    if (!Piece.empty())
      parseTerm(Piece);
  if (std::all_of(Terms.begin(), Terms.end(),
                  [](const Term &Each) { return Each.Discards; }))
    Terms.emplace_back();
}

const DeviceFilter &DeviceFilter::fromEnvironment() {
  static const DeviceFilter &Instance = []() -> DeviceFilter & {
    const char *Value = std::getenv("ONEAPI_DEVICE_SELECTOR");
    return *new DeviceFilter(Value ? Value : "");
  }();
  return Instance;
}

void DeviceFilter::refuse(const std::string &Reason) const {
  raise(errc::invalid,
        "ONEAPI_DEVICE_SELECTOR='" + Text + "' is invalid: " + Reason +
            ". Write BACKEND:DEVICES, such as native_cpu:*, opencl:gpu or "
            "cuda:0, and join several with ';'");
}

void DeviceFilter::parseTerm(std::string_view Spelling) {
  Term Result;
  Result.Discards = Spelling.front() == '!';
  const std::vector<std::string> Sides =
      split(Spelling.substr(Result.Discards), ':');
  if (Sides.size() != 2)
    refuse("'" + std::string(Spelling) + "' needs one colon");
  const std::string &Name = Sides[0];
  if (Name == "native_cpu" || Name == "opencl" || Name == "cuda" ||
      Name == "hip" || Name == "level_zero")
    Result.Backend = Name;
  else if (Name != "*")
    refuse("the back end '" + Name +
           "' is none of native_cpu, opencl, cuda, hip and *");
  for (const std::string &Device : split(Sides[1], ','))
    parseDevice(Result, Device);
}

void DeviceFilter::parseDevice(Term Result, const std::string &Path) {
  const std::vector<std::string> Levels = split(Path, '.');
  for (std::size_t I = 1; I < Levels.size(); ++I)
    if (Levels[I] != "*" && Levels[I] != "0")
      refuse("'" + Path +
             "' names a sub-device, but each device is its own only one");
  const std::string &Spelling = Levels.front();
  const char *End = Spelling.data() + Spelling.size();
  unsigned Index = 0;
  const auto Number = std::from_chars(Spelling.data(), End, Index);
  if (Number.ec == std::errc() && Number.ptr == End)
    Result.Index = Index;
  else if (Spelling == "cpu")
    Result.Kind = DeviceKind::CPU;
  else if (Spelling == "gpu")
    Result.Kind = DeviceKind::GPU;
  else if (Spelling == "accelerator" || Spelling == "fpga")
    Result.Kind = DeviceKind::Accelerator;
  else if (Spelling != "*")
    refuse("the device '" + Spelling +
           "' is none of cpu, gpu, accelerator, * and an index");
  Terms.push_back(std::move(Result));
}

std::string DeviceFilter::advice() const {
  for (const Term &Each : Terms)
    if (Each.Backend == "level_zero" && !Each.Discards)
      return "level_zero: Scythe reaches Intel's GPUs through OpenCL; set "
             "ONEAPI_DEVICE_SELECTOR=opencl:gpu";
  return {};
}

bool DeviceFilter::mayAccept(std::string_view Backend) const {
  bool Wanted = false;
  for (const Term &Each : Terms) {
    if (Each.Backend && *Each.Backend != Backend)
      continue;
    if (Each.Discards && !Each.Kind && !Each.Index)
      return false;
    Wanted |= !Each.Discards;
  }
  return Wanted;
}

bool DeviceFilter::accepts(std::string_view Backend, DeviceKind Kind,
                           unsigned Index) const {
  bool Wanted = false;
  for (const Term &Each : Terms) {
    if ((Each.Backend && *Each.Backend != Backend) ||
        Each.Kind.value_or(Kind) != Kind || Each.Index.value_or(Index) != Index)
      continue;
    if (Each.Discards)
      return false;
    Wanted = true;
  }
  return Wanted;
}

} // namespace scythe::runtime
