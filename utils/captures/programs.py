"""Programs whose kernels capture random shapes in random ways."""
import random
from collections import Counter
from typing import Callable

from shapes import Shape, ShapeMaker, Trait, locals_of, traits_of

DEPTH = 3
PREAMBLE = """#include <sycl/sycl.hpp>

// Optimising the host's side would take a third of the time, and test nothing.
#ifndef __SYCL_DEVICE_ONLY__
#pragma clang optimize off
#endif
#include "support.hpp"
"""


class KernelWriter:
    """Writes a function that launches one kernel and works out the checksum
    that the kernel should find."""

    def __init__(self, maker: ShapeMaker, number: int) -> None:
        self.maker = maker
        self.number = number

    def launch(self, shapes: list[Shape], captures: str, visits: str) -> str:
        """Statements that launch a lambda, and then visit on the host."""
        dice = self.maker.dice
        name = dice.choice(["", "", f"<class Kernel{self.number}>",
                            f"<gen::Empty<-{self.number}>>"])
        call, parameter = dice.choice([
            (f"single_task{name}(", ""),
            (f"parallel_for{name}(sycl::range<1>(1), ", "sycl::id<1>")])
        if Trait.LOCAL in traits_of(shapes) or dice.random() < 0.2:
            call = f"parallel_for{name}(gen::OneItem, "
            parameter = "sycl::nd_item<1>"
        return (f"Group.{call}[{captures}]({parameter}) {{\n"
                f"    gen::Checksum Sum(Out); {visits} Sum.store(); }});\n  ")

    def by_default(self) -> str:
        shapes = self.maker.some(4, DEPTH)
        definitions, visits = locals_of(shapes)
        return f"{definitions}\n  {self.launch(shapes, '=', visits)}{visits}"

    def by_initializers(self) -> str:
        shapes = [self.maker.single(DEPTH) for _ in range(2)]
        definitions, visits = locals_of(shapes)
        launch = self.launch(shapes, "Second = V1, Out, First = V0",
                             shapes[0].visit("First")
                             + shapes[1].visit("Second"))
        return f"{definitions}\n  {launch}{visits}"

    def by_pack(self) -> str:
        shapes = [self.maker.record(DEPTH - 1, False) for _ in range(2)]
        values = ", ".join(str(shape.initializer) for shape in shapes)
        visits = "(Pack.visit(Sum), ...);"
        return (f"[&](auto... Pack) {{\n  "
                f"{self.launch(shapes, 'Out, Pack...', visits)}{visits} "
                f"}}({values});")

    def by_bindings(self) -> str:
        shapes = [self.maker.single(DEPTH - 1) for _ in range(2)]
        _, visits = locals_of(shapes)
        fields = " ".join(shape.define(f"F{index}")
                          for index, shape in enumerate(shapes))
        return (f"struct Both {{ {fields} }};\n  auto [V0, V1] = Both();\n  "
                f"{self.launch(shapes, '=', visits)}{visits}")

    def by_star_this(self) -> str:
        record = self.maker.members(DEPTH, False)
        launch = self.launch(record.parts, "*this, Out", "visit(Sum);")
        shape = self.maker.finish_record(
            record, False, extra="void launch(sycl::handler &Group, "
            f"gen::Result *Out) const {{\n  {launch}}} ")
        return f"{shape.define('V')} V.launch(Group, Out); V.visit(Sum);"

    def by_functor(self) -> str:
        shape = self.maker.record(
            DEPTH, False, extra="gen::Result *Out = gen::CurrentResult;\n"
            "  void operator()(sycl::nd_item<1>) const "
            "{ gen::Checksum Sum(Out); visit(Sum); Sum.store(); } ")
        return (f"{shape.define('V')} Group.parallel_for(gen::OneItem, V); "
                "V.visit(Sum);")

    def write(self) -> str:
        ways: list[tuple[int, str, Callable[[], str]]] = [
            (5, "[=]", self.by_default),
            (1, "init-capture", self.by_initializers),
            (1, "pack capture", self.by_pack),
            (1, "structured binding", self.by_bindings),
            (1, "[*this]", self.by_star_this),
            (1, "named functor", self.by_functor)]
        _, kind, way = self.maker.dice.choices(
            ways, [weight for weight, _, _ in ways])[0]
        self.maker.kinds[kind] += 1
        body = way()
        return "\n".join(self.maker.declarations + [
            f"static void kernel{self.number}(sycl::handler &Group, "
            f"gen::Result *Out, gen::Checksum &Sum) {{\n  {body}\n}}\n"])


def write_program(numbers: range, kinds: Counter[str]) -> str:
    """A kernel's number is its seed, so any one can be had alone."""
    parts = [PREAMBLE]
    for number in numbers:
        maker = ShapeMaker(random.Random(number), kinds)
        maker.names = number * 1000
        parts.append(KernelWriter(maker, number).write())
    cases = ", ".join(f"{{{number}, kernel{number}}}" for number in numbers)
    parts.append(f"int main() {{ return gen::run({{{cases}}}); }}\n")
    return "\n".join(parts)
