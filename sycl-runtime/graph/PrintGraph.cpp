//===- PrintGraph.cpp - Graphs in Graphviz's language ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Graph.h"
#include <fstream>

namespace scythe::runtime {

static std::string labelOf(const GroupContents &Group, bool IsVerbose) {
  static constexpr const char *Types[] = {
      "empty",    "subgraph",   "kernel",  "memcpy",    "memset",        "fill",
      "prefetch", "mem_advise", "barrier", "host task", "native command"};
  std::string Label = Types[static_cast<unsigned>(Group.Type)];
  if (const auto *Kernel = std::get_if<KernelCommand>(&Group.Action)) {
    Label += std::string("\n") + Kernel->Id->Entry.__name;
    if (IsVerbose)
      Label += "\n" + Kernel->Id->describe();
  }
  if (!IsVerbose)
    return Label;
  std::string Range;
  for (Word D = Group.Range.__dims; D-- > 0;)
    append(Range, " x ", std::to_string(Group.Range.__global[D]));
  if (const auto *Copy = std::get_if<CopyCommand>(&Group.Action))
    Range = std::to_string(Copy->From.Span.size()) + " bytes";
  if (const auto *Fill = std::get_if<FillCommand>(&Group.Action))
    Range = std::to_string(Fill->To.Span.size()) + " bytes";
  return Range.empty() ? Label : Label + "\n" + Range;
}

static std::string quote(const std::string &Text) {
  std::string Quoted = "\"";
  for (const char Letter : Text)
    if (Letter == '\n')
      Quoted += "\\n";
    else if (Letter == '"' || Letter == '\\')
      Quoted += {'\\', Letter};
    else if (Letter == '&')
      Quoted += "&amp;";
    else
      Quoted += Letter;
  return Quoted + '"';
}

void printGraph(const GraphSnapshot &Source, const std::string &Path,
                bool IsVerbose) {
  constexpr std::string_view Suffix = ".dot";
  if (Path.size() < Suffix.size() ||
      Path.substr(Path.size() - Suffix.size()) != Suffix)
    raise(errc::invalid,
          "print_graph takes a path that ends in .dot, not '" + Path + "'");
  std::string Text = "digraph commands {\n";
  for (std::size_t Index = 0; Index < Source.Nodes.size(); ++Index) {
    const GraphSnapshot::Node &Node = Source.Nodes[Index];
    const std::string Name = "n" + std::to_string(Index);
    Text += "  " + Name +
            " [label=" + quote(labelOf(*Node.Action.Group, IsVerbose)) + "];\n";
    for (const std::size_t Earlier : Node.Predecessors)
      Text += "  n" + std::to_string(Earlier) + " -> " + Name + ";\n";
  }
  if (!(std::ofstream(Path) << Text << "}\n" << std::flush))
    raise(errc::invalid,
          "print_graph cannot write '" + Path + "': " + std::strerror(errno));
}

} // namespace scythe::runtime
