"""Random C++ types, with the code that makes a value and visits its leaves.

A value is made on the host from numbers drawn at run time, so no compiler can
fold it. The same visiting code then runs on the host and in the kernel.
"""
import math
import random
from collections import Counter
from dataclasses import dataclass, field
from enum import Flag, auto
from typing import Callable, Optional

SCALARS = ["bool", "char", "signed char", "unsigned short", "int", "unsigned",
           "long", "unsigned long long", "float", "double", "sycl::half",
           "char32_t", "gen::Small", "gen::Wide"]
VALUE_CLASSES = ["sycl::float3", "sycl::vec<short, 8>", "sycl::marray<int, 3>",
                 "sycl::id<2>"]
POINTERS = ["const int *", "int *", "const char *", "void *"]
BIT_FIELDS = [("unsigned char", 8), ("short", 16), ("unsigned", 32),
              ("int", 32), ("unsigned long", 64), ("bool", 1)]


class Trait(Flag):
    """What a type holds, at any depth."""
    NONE = 0
    SPECIAL = auto()
    LOCAL = auto()
    NOT_TRIVIAL = auto()


@dataclass
class Shape:
    """A type that a kernel can capture."""
    name: str
    # An initialiser; None for an array that a loop must fill.
    initializer: Optional[str]
    # Given an expression of this type, statements that add its leaves to Sum.
    visit: Callable[[str], str]
    traits: Trait = Trait.NONE
    extents: list[int] = field(default_factory=list)
    leaves: int = 1
    # Default initialisation draws the values.
    fills_itself: bool = False

    def declare(self, variable: str) -> str:
        bounds = "".join(f"[{extent}]" for extent in self.extents)
        return f"{self.name} {variable}{bounds}"

    def define(self, variable: str) -> str:
        if self.initializer is None:
            return f"{self.declare(variable)}; gen::fill({variable});"
        return f"{self.declare(variable)} = {self.initializer};"


def traits_of(shapes: list[Shape]) -> Trait:
    traits = Trait.NONE
    for shape in shapes:
        traits |= shape.traits
    return traits


def leaf(name: str, traits: Trait = Trait.NONE) -> Shape:
    return Shape(name, f"gen::draw<{name}>()",
                 lambda value: f"Sum.add({value});", traits)


def composite(name: str, initializer: str, visit: Callable[[str], str],
              parts: list[Shape], traits: Trait = Trait.NONE) -> Shape:
    return Shape(name, initializer, visit, traits | traits_of(parts),
                 leaves=sum(part.leaves for part in parts))


@dataclass
class Record:
    """The parts of a class as they are collected."""
    parts: list[Shape] = field(default_factory=list)
    bases: list[str] = field(default_factory=list)
    # A declaration, the member's name, and its initialiser.
    members: list[tuple[str, str, Optional[str]]] = field(default_factory=list)
    base_initializers: list[str] = field(default_factory=list)
    visits: list[str] = field(default_factory=list)

    def add(self, shape: Shape, qualifier: str = "") -> None:
        name = f"M{len(self.members)}"
        self.parts.append(shape)
        self.members.append((shape.declare(f"{qualifier}{name}"), name,
                             shape.initializer))
        self.visits.append(shape.visit(name))

    def needs_constructor(self) -> bool:
        return bool(self.base_initializers) or any(
            value is None for _, _, value in self.members)

    def fields(self, with_values: bool) -> str:
        return " ".join(
            f"{text} = {value};" if with_values and value else f"{text};"
            for text, _, value in self.members)

    def constructor(self, signature: str) -> str:
        values = self.base_initializers + [
            name + (value if value.startswith("{") else f"({value})")
            for _, name, value in self.members if value]
        fills = " ".join(f"gen::fill({name});"
                         for _, name, value in self.members if value is None)
        colon = " : " + ", ".join(values) if values else ""
        return f"{signature}{colon} {{ {fills} }}"


class ShapeMaker:
    """Draws shapes, and collects the declarations that they need."""

    def __init__(self, dice: random.Random, kinds: Counter[str]) -> None:
        self.dice = dice
        self.kinds = kinds
        self.declarations: list[str] = []
        self.names = 0

    def fresh(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def chance(self, odds: float, kind: str) -> bool:
        taken = self.dice.random() < odds
        self.kinds[kind] += taken
        return taken

    def any(self, depth: int, plain: bool = False) -> Shape:
        """A plain shape may sit in a union."""
        makers: list[tuple[float, Callable[[], Shape]]] = [
            (5, self.scalar), (2, self.pointer), (0.5, self.value_class)]
        if not plain:
            makers += [(1.5, self.accessor), (0.4, self.local_accessor),
                       (0.1, self.stream), (0.6, self.image_accessor),
                       (0.4, self.sampler)]
        if depth > 0:
            makers += [(3, lambda: self.array(depth, plain)),
                       (5, lambda: self.record(depth, plain)),
                       (1, self.packed_record), (1, lambda: self.union(depth)),
                       (1, lambda: self.standard_array(depth, plain)),
                       (1.2, lambda: self.long_array(plain))]
        if depth > 0 and not plain:
            makers += [(1, lambda: self.standard_tuple(depth)),
                       (1, lambda: self.closure(depth))]
        weights, choices = zip(*makers)
        maker: Callable[[], Shape] = self.dice.choices(choices, weights)[0]
        return maker()

    def some(self, most: int, depth: int) -> list[Shape]:
        return [self.any(depth) for _ in range(self.dice.randint(1, most))]

    def single(self, depth: int, plain: bool = False) -> Shape:
        """Any shape that can be passed by value."""
        while (shape := self.any(depth, plain)).extents:
            pass
        return shape

    def counted(self, kind: str, shape: Shape) -> Shape:
        self.kinds[kind] += 1
        return shape

    def scalar(self) -> Shape:
        return self.counted("scalar", leaf(self.dice.choice(SCALARS)))

    def pointer(self) -> Shape:
        return self.counted("pointer", leaf(self.dice.choice(POINTERS)))

    def value_class(self) -> Shape:
        return self.counted("vec, marray or id",
                            leaf(self.dice.choice(VALUE_CLASSES)))

    def accessor(self) -> Shape:
        name = self.dice.choice(["gen::Row", "gen::Row", "gen::Tile"])
        return self.counted("accessor", leaf(name, Trait.SPECIAL))

    def local_accessor(self) -> Shape:
        return self.counted("local accessor",
                            leaf("gen::Local", Trait.SPECIAL | Trait.LOCAL))

    def stream(self) -> Shape:
        return self.counted("stream", leaf("sycl::stream", Trait.SPECIAL))

    def image_accessor(self) -> Shape:
        name = self.dice.choice(["gen::Unsampled", "gen::Sampled",
                                 "gen::Legacy"])
        return self.counted("image accessor", leaf(name, Trait.SPECIAL))

    def sampler(self) -> Shape:
        return self.counted("sampler", leaf("sycl::sampler", Trait.SPECIAL))

    def loop(self, count: int, visit: Callable[[str], str],
             by_reference: bool = True) -> Callable[[str], str]:
        """Visits elements in one of the ways that compile differently."""
        index = self.fresh("I")
        way = self.dice.random()
        if way < 0.25 and count <= 2:
            return lambda array: " ".join(
                visit(f"{array}[{at}]") for at in range(count))
        if way < 0.5 and by_reference:
            return lambda array: (f"for (const auto &{index} : {array}) "
                                  f"{{ {visit(index)} }}")
        position = index if way < 0.75 else f"Sum.rotate({index}, {count})"
        return lambda array: (
            f"for (int {index} = 0; {index} < {count}; ++{index}) "
            f"{{ {visit(f'{array}[{position}]')} }}")

    def repeat(self, element: Shape, extents: list[int],
               by_reference: bool = True) -> Shape:
        initializer, visit = element.initializer, element.visit
        for extent in reversed(extents):
            if initializer is not None:
                initializer = "{" + ", ".join([initializer] * extent) + "}"
            visit = self.loop(extent, visit, by_reference)
        return Shape(element.name, initializer, visit, element.traits,
                     extents + element.extents,
                     element.leaves * math.prod(extents))

    def array(self, depth: int, plain: bool) -> Shape:
        element = self.single(depth - 1, plain)
        rank = self.dice.choice([1, 1, 2, 3]) if element.leaves < 4 else 1
        extents = [self.dice.randint(1, 3) for _ in range(rank)]
        return self.counted(f"array of rank {rank}",
                            self.repeat(element, extents))

    def long_array(self, plain: bool) -> Shape:
        """Often past a target's limit on arguments."""
        element = (self.record(1, plain) if self.dice.random() < 0.4
                   else self.dice.choice([self.scalar, self.pointer])())
        if element.name.startswith("Record") and not element.fills_itself:
            return element
        most = 40 if element.traits or element.leaves > 8 else 1200
        shape = self.repeat(element, [self.dice.randint(20, most)])
        shape.initializer = "{}" if element.fills_itself else None
        return self.counted("long array", shape)

    def standard_array(self, depth: int, plain: bool) -> Shape:
        array = self.repeat(self.single(depth - 1, plain),
                            [self.dice.randint(1, 3)])
        name = f"std::array<{array.name}, {array.extents[0]}>"
        return self.counted("std::array", composite(
            name, f"{name}{{{array.initializer}}}", array.visit, [array]))

    def standard_tuple(self, depth: int) -> Shape:
        parts = [self.single(depth - 1)
                 for _ in range(self.dice.randint(1, 3))]
        kind = "std::pair" if len(parts) == 2 else "std::tuple"
        name = f"{kind}<{', '.join(part.name for part in parts)}>"
        values = ", ".join(str(part.initializer) for part in parts)
        return self.counted(kind, composite(
            name, f"{name}{{{values}}}",
            lambda whole: " ".join(part.visit(f"std::get<{index}>({whole})")
                                   for index, part in enumerate(parts)),
            parts, Trait.NOT_TRIVIAL))

    def closure(self, depth: int) -> Shape:
        parts = self.some(3, depth - 1)
        maker = self.fresh("makeClosure")
        definitions, visits = locals_of(parts)
        self.declarations.append(
            f"inline auto {maker}() {{ {definitions}\n"
            f"  return [=](gen::Checksum &Sum) {{ {visits} }}; }}")
        return self.counted("nested lambda", composite(
            f"decltype({maker}())", f"{maker}()",
            lambda closure: f"{closure}(Sum);", parts))

    def union(self, depth: int) -> Shape:
        record = Record()
        for _ in range(self.dice.randint(2, 3)):
            record.add(self.any(depth - 1, plain=True))
        fields = record.fields(with_values=False)
        active = self.dice.randrange(len(record.members))
        _, member, _ = record.members[active]
        record.members = [record.members[active]]
        name = self.fresh("Union")
        self.declarations.append(
            f"union {name} {{ {fields}\n"
            f"  {record.constructor(name + '()')} }};")
        part = record.parts[active]
        return self.counted("union", composite(
            name, f"{name}()", lambda whole: part.visit(f"{whole}.{member}"),
            [part]))

    def add_bit_fields(self, record: Record) -> None:
        for _ in range(self.dice.randint(1, 4)):
            kind, bits = self.dice.choice(BIT_FIELDS)
            width = self.dice.randint(1, bits)
            record.add(leaf(kind))
            text, name, value = record.members[-1]
            record.members[-1] = (f"{text} : {width}", name, value)

    def add_base(self, record: Record, depth: int, plain: bool) -> None:
        if self.chance(0.3, "empty base"):
            record.bases.append(f"public gen::Empty<{self.fresh('')}>")
            return
        base = self.record(depth - 1, plain)
        record.parts.append(base)
        record.bases.append(f"public {base.name}")
        if not base.fills_itself:
            record.base_initializers.append(str(base.initializer))
        record.visits.append(f"{base.name}::visit(Sum);")

    def members(self, depth: int, plain: bool) -> Record:
        record = Record()
        while depth > 1 and len(record.bases) < 2 and self.chance(0.3, "base"):
            self.add_base(record, depth, plain)
        for _ in range(self.dice.randint(1, 3)):
            if self.chance(0.12, "[[no_unique_address]]"):
                tag = self.fresh("")
                record.members.append((
                    f"[[no_unique_address]] gen::Empty<{tag}> E{tag}",
                    f"E{tag}", "{}"))
            if self.chance(0.15, "bit-fields"):
                self.add_bit_fields(record)
            shape = self.any(depth - 1, plain)
            constant = (shape.initializer is not None
                        and self.chance(0.1, "const member"))
            record.add(shape, "const " if constant else "")
        return record

    def finish_record(self, record: Record, plain: bool, attribute: str = "",
                      extra: str = "") -> Shape:
        """Declares a class that has visit(), and then the extra text."""
        name = self.fresh("Record")
        private = self.chance(0.2, "private members")
        tagged = self.chance(0.2, "no default constructor")
        constructed = tagged or private or record.needs_constructor()
        declared = not plain and self.chance(0.08, "is_device_copyable")
        inlining = ("[[gnu::noinline]] "
                    if self.chance(0.1, "noinline visit") else "")
        lines = [
            f"struct {attribute}{name}"
            + (" : " + ", ".join(record.bases) if record.bases else "") + " {",
            ("private: " if private else "") + record.fields(not constructed),
            "public:"]
        if constructed:
            lines.append(record.constructor(
                f"explicit {name}(int)" if tagged else f"{name}()"))
        if declared:
            lines.append(f"{name}(const {name} &) = default; ~{name}() {{}}")
            if not constructed:
                lines.append(f"{name}() = default;")
        lines.append(f"{inlining}void visit(gen::Checksum &Sum) const "
                     f"{{ {' '.join(record.visits)} }}")
        self.declarations.append("\n  ".join(lines + [extra + "};"]))
        traits = traits_of(record.parts)
        if declared or Trait.NOT_TRIVIAL in traits:
            traits |= Trait.NOT_TRIVIAL
            self.declarations.append(
                f"template <> struct sycl::is_device_copyable<{name}> "
                ": std::true_type {};")
        shape = composite(name, f"{name}(0)" if tagged else f"{name}()",
                          lambda whole: f"{whole}.visit(Sum);", record.parts,
                          traits)
        shape.fills_itself = not tagged
        return shape

    def record(self, depth: int, plain: bool, extra: str = "") -> Shape:
        record = self.members(depth, plain)
        attribute = ""
        if self.chance(0.1, "over-aligned struct"):
            boundary = self.dice.choice([16, 32, 64, 128])
            attribute = f"[[gnu::aligned({boundary})]] "
        return self.counted(
            "struct", self.finish_record(record, plain, attribute, extra))

    def packed_record(self) -> Shape:
        record = Record()
        for _ in range(self.dice.randint(2, 4)):
            shape = self.dice.choice([self.scalar, self.pointer])()
            if shape.name == "sycl::half":
                self.add_bit_fields(record)
            elif self.dice.random() < 0.2:
                record.add(self.repeat(shape, [3], by_reference=False))
            else:
                record.add(shape)
        return self.counted("packed struct", self.finish_record(
            record, plain=True, attribute="[[gnu::packed]] "))


def locals_of(shapes: list[Shape]) -> tuple[str, str]:
    """Definitions of the variables V0, V1..., and visits to them."""
    named = [(shape, f"V{index}") for index, shape in enumerate(shapes)]
    return (" ".join(shape.define(name) for shape, name in named),
            " ".join(shape.visit(name) for shape, name in named))
