"""Writes random kernels, which random_kernels.h checks against the host.

They mix uniform, affine and varying values of every width in nested branches,
loops and jumps, which is what a vectoriser has to tell apart. Half of them
also have functions, which call each other directly and through pointers.
"""
import enum
import random

VARIABLES = ["a", "b", "c", "d"]
ARRAYS = ["in.bytes", "in.shorts", "in.words", "in.longs"]
NARROW = ["i8", "u8", "i16", "u16"]
# Each with the type in which it wraps around, and its width.
WIDE = [("int", "u32", 32), ("u32", "u32", 32), ("long", "u64", 64),
        ("u64", "u64", 64), ("i128", "u128", 128), ("u128", "u128", 128)]
PROLOGUE = """const u64 wide = it.global;
const u32 gid = wide, lid = it.local, group = it.group;
u32 a = in.words[wide], b = gid, c = n, d = 5, u = n, step = gid;
long far = int(gid - n);
u32 own[6] = {};
"""
DIGEST = "a + 3 * b + 5 * c + 7 * d + u + step + own[n % 6u]"


class Together(enum.IntEnum):
    """The work-items that are sure to reach a statement as one."""
    ITEM = 0
    SUB_GROUP = 1
    GROUP = 2


class Kernel:
    def __init__(self, rng: random.Random, grouped: bool) -> None:
        self.rng = rng
        self.grouped = grouped
        self.counters: list[str] = []
        self.labels = 0
        self.open_labels: list[str] = []
        self.asserts = rng.random() < 0.4
        # For each function, the work-items that must call it as one.
        self.functions: list[Together] = []
        self.calls_left = 0
        self.in_function = False

    def uniform(self) -> str:
        return self.rng.choice(["n", "group", "u", f"{self.rng.randrange(9)}u",
                                *self.counters])

    def affine(self) -> str:
        base = self.rng.choice(["gid", "gid", "lid", "step"])
        return self.rng.choice([
            base, f"({base} + {self.uniform()})", f"({base} - 1u)",
            f"({self.uniform()} - {base})", f"({base} * 2u + 1u)",
            f"({base} * {self.rng.randrange(2, 6)}u)",
            f"({base} & {self.rng.choice([3, 7, 15, 31, 96])}u)",
            f"({base} >> {self.rng.randrange(1, 6)})",
            f"({base} ^ {self.rng.choice([1, 16, 32])}u)"])

    def load(self) -> str:
        array = self.rng.choice(ARRAYS)
        index = self.affine()
        return self.rng.choice([
            f"u32({array}[int({index})])",
            f"({index} < Limit ? u32({array}[{index}]) : 7u)",
            f"u32({array}[{self.value(1)} % 997u])",
            f"sum(in.quads[int({index})])", f"u32({array}[far])",
            f"own[{self.uniform()} % 6u]", f"own[{self.value(0)} % 6u]"])

    def narrow(self, x: str, y: str) -> str:
        first, second, result = self.rng.choices(NARROW, k=3)
        second = self.rng.choice([first, second])
        wide, wrapping, bits = self.rng.choice(WIDE)
        left, right = f"{first}({x})", f"{second}({y})"
        shift = self.rng.choice([8, 15, 16, 17, bits // 2,
                                 self.rng.randrange(bits)])
        return f"u32({result}(" + self.rng.choice([
            f"{wide}({wrapping}({left}) * {wrapping}({right})) >> {shift}",
            f"{left} {self.rng.choice('+-')} {right}",
            f"{left} {self.rng.choice('/%')} ({right} | 1)",
            f"{left} >> ({y} & 15u)", f"({left} + {right} + 1) >> 1",
            f"sycl::{self.rng.choice(['add_sat', 'sub_sat', 'mul_hi', 'min'])}"
            f"({left}, {first}({y}))"]) + "))"

    def huge(self, x: str, y: str) -> str:
        kind = self.rng.choice(["i128", "u128"])
        left, right = f"spread({x})", f"spread({y})"
        return f"fold({kind}(" + self.rng.choice([
            f"{left} {self.rng.choice('+-*^')} {right}",
            f"{left} << ({y} & 127u)", f"{kind}({left}) >> ({y} & 127u)",
            f"{kind}({left}) {self.rng.choice('/%')} "
            f"{kind}({right} >> {self.rng.randrange(1, 127)} | 1)",
            f"u128(long({left})) * u128(long({right})) >> 64",
            f"{kind}({left}) < {kind}({right}) ? {left} : ~{right}"]) + "))"

    def value(self, depth: int) -> str:
        if depth == 0:
            return self.rng.choice([*VARIABLES, self.uniform(), self.affine()])
        x, y = self.value(depth - 1), self.value(self.rng.randrange(depth))
        kind = self.rng.random()
        if kind < 0.3:
            return self.load()
        if kind < 0.45:
            return self.narrow(x, y)
        if kind < 0.5:
            return self.huge(x, y)
        return self.rng.choice([
            f"({x} {self.rng.choice('++-*^&|')} {y})", f"({x} + {y})",
            f"({x} {self.rng.choice('/%')} ({y} | 1u))",
            f"u32(int({x}) / int({y} % 64u + 1u))",
            f"u32((u64({x}) * 0x9e3779b97f4aull + {y}) >> 29)",
            f"u32((u64({x}) << 20) / (u64({y}) + 1u))",
            f"u32(float({x} & 1023u) * 0.5f + float({y} & 63u))",
            f"({self.condition(0)} ? {x} : {y})", f"opaque({x}, {y})"])

    def condition(self, depth: int) -> str:
        relation = self.rng.choice(["<", "<=", ">", ">=", "==", "!="])
        cast = self.rng.choice(["u32", "int", "long", "u64"])
        return self.rng.choice([
            f"({self.uniform()} & 1u)",
            f"({cast}({self.affine()}) {relation} {cast}({self.uniform()}))",
            f"({cast}(wide - {self.rng.randrange(9)}) {relation} "
            f"{cast}({self.uniform()}))",
            f"({self.value(depth)} % {self.rng.randrange(2, 6)}u == 1u)"])

    def shared(self, together: Together) -> str:
        """A value on which the work-items that are together agree."""
        if together == Together.ITEM:
            return self.rng.choice([self.uniform(), self.value(0)])
        if together == Together.GROUP:
            return self.rng.choice(["n", "group", "(n + group)"])
        return self.rng.choice([
            "it.subGroup()", "(it.subGroup() + group)",
            f"it.sum({self.value(0)})", f"it.any({self.condition(0)})",
            f"it.broadcast({self.value(0)}, n)"])

    def check(self) -> str:
        """Fails only in the launch that has a victim."""
        return self.rng.choice([
            f"EXPECT(gid != it.victim || {self.condition(0)});",
            f"EXPECT(it.victim >= Items || {self.value(0)} % 16u != 0);",
            f"a += checked(gid, it.victim, {self.value(1)});"])

    def jump(self) -> str:
        jumps = [f"goto {label};" for label in self.open_labels]
        if self.counters:
            jumps += ["break;", "continue;"]
        if not self.grouped:
            result = f"(out.words[gid] += {self.value(1)})"
            jumps.append(f"return {'' if self.in_function else 'void'}"
                         f"{result};")
        return f"if {self.condition(1)} {self.rng.choice(jumps or [';'])}"

    def simple(self) -> str:
        value = self.value(2)
        target = self.rng.choice(VARIABLES)
        return self.rng.choice([
            f"{target} = {value};", f"{target} += {value};",
            f"{target} ^= {value};", f"u += {self.uniform()} & 3u;",
            f"step += {self.uniform()} & 3u;",
            f"far += {self.uniform()} & 3u;",
            f"own[{self.uniform()} % 6u] += {value};",
            f"own[{self.value(0)} % 6u] = {value};",
            f"out.words[gid] += {value};", f"out.bytes[wide] ^= {value};",
            f"out.shorts[wide] = {value};",
            f"it.kept() += {value};" if self.grouped else f"b -= {value};",
            f"c ^= it.given({self.value(0)});" if self.grouped else ";",
            self.check() if self.asserts else self.jump(),
            f"out.longs[int(Items - 1u - gid)] += {value};",
            f"out.quads[gid] = Quad{{{value}, a, b, c}};",
            f"out.quads[wide].z += {value};",
            f"add(out.totals[{self.value(0)} % 4u], {value});",
            self.jump(), self.jump()])

    def collective(self, together: Together) -> str:
        value = self.value(1)
        source = self.rng.choice([self.value(1), self.affine()])
        calls = [f"shuffle({value}, {source})", f"sum({value})",
                 f"scan({value})", f"broadcast({value}, n + group)",
                 f"any({self.condition(1)})", f"all({self.condition(1)})",
                 f"ballot({self.condition(1)})",
                 f"shiftLeft({value}, {self.rng.randrange(9)})",
                 f"passOn({value}, {source})"]
        if together == Together.GROUP:
            calls += [f"exchange({value}, {source})"] * 5
            calls.append(f"groupSum({value})")
        return f"{self.rng.choice(VARIABLES)} += it.{self.rng.choice(calls)};"

    def loop(self, depth: int, together: Together) -> str:
        counter = f"i{depth}"
        end = self.shared(together)
        # No jump may leave a loop in which work-items wait for each other.
        if together == Together.ITEM:
            self.counters.append(counter)
        body = self.block(depth - 1, together)
        if together == Together.ITEM:
            self.counters.pop()
        else:
            body = (f"{{ {body} if ({self.shared(together)} % 4u == {counter} "
                    "+ 1u) break; }")
        return (f"for (u32 {counter} = 0, end = {end} % 5u; {counter} < end; "
                f"++{counter}) {body}")

    def tangle(self, depth: int, together: Together) -> str:
        """A loop of jumps that can be entered in two places."""
        self.labels += 1
        top, middle = f"top{self.labels}", f"middle{self.labels}"
        turns = f"turns{depth}"
        return (f"{{ u32 {turns} = {self.shared(together)} % 3u;\n"
                f"if ({self.shared(together)} & 1u) goto {middle};\n"
                f"{top}: {self.block(depth - 1, together)}\n"
                f"{middle}: {self.block(depth - 1, together)}\n"
                f"if ({turns}--) goto {top}; }}")

    def call(self, together: Together) -> str:
        """Each call has less fuel than its caller, so recursion ends."""
        self.calls_left -= 1
        names = [f"F::f{index}" for index, needed in enumerate(self.functions)
                 if needed <= together]
        x, y, z = self.rng.choices(names, k=3)
        choice = self.shared(together)
        callee = self.rng.choice([
            x, f"({choice} & 1u ? {x} : {y})",
            f"Table<{x}, {y}, {z}>[{choice} % 3u]",
            f"Objects<F, decltype(it), {x}, {y}>(a).pick({choice}).run"])
        fuel = self.rng.choice(["fuel - 1u", f"{choice} % fuel"])
        target, changed = self.rng.sample(VARIABLES, 2)
        changed = self.rng.choice([changed, "own[n % 6u]"])
        return (f"if (fuel) {target} += {callee}(F(), it, in, out, n, "
                f"{self.value(1)}, {changed}, {fuel});")

    def function(self, index: int) -> str:
        self.calls_left, self.in_function = 2, True
        body = self.block(self.rng.choice([1, 1, 2]), self.functions[index])
        self.in_function = False
        return f"""PLAIN static u32 f{index}(F, Item it, Inputs in,
Outputs out, u32 n, u32 x, u32 &outer, u32 fuel) {{
{PROLOGUE}b += x, c ^= outer;
{body}
outer += own[x % 6u];
return {DIGEST};
}}
"""

    def statement(self, depth: int, together: Together) -> str:
        if self.calls_left and self.rng.random() < 0.25:
            return self.call(Together(self.rng.randrange(together + 1)))
        kind = self.rng.random()
        if together and kind < 0.3:
            return self.collective(together)
        if depth == 0 or kind < 0.5:
            return self.simple()
        inner = Together(self.rng.randrange(together + 1))
        if kind < 0.66:
            return self.loop(depth, inner)
        if kind < 0.7:
            return self.tangle(depth, inner)
        if kind < 0.76:
            cases = "".join(f"case {case}: {self.block(depth - 1, inner)} "
                            f"{self.rng.choice(['break;', ''])} "
                            for case in range(3))
            chosen = self.shared(inner) if inner else self.value(1)
            return f"switch ({chosen} % 4u) {{ {cases}}}"
        if kind < 0.82:
            self.labels += 1
            self.open_labels.append(f"skip{self.labels}")
            body = self.block(depth - 1, Together.ITEM)
            return f"{body} {self.open_labels.pop()}:;"
        test = f"({self.shared(inner)} & 1u)" if inner else self.condition(1)
        otherwise = self.rng.choice(["{}", self.block(depth - 1, inner)])
        return f"if {test} {self.block(depth - 1, inner)} else {otherwise}"

    def block(self, depth: int, together: Together) -> str:
        count = self.rng.randrange(1, 5)
        return "{\n" + "\n".join(self.statement(depth, together)
                                 for _ in range(count)) + "\n}"


def write_kernel(number: int) -> tuple[str, str]:
    """Returns the kernel's functions, and its launch."""
    rng = random.Random(number)
    grouped = rng.random() < 0.5
    shape = rng.choice(["Row", "Row", "Tile" if grouped else "Range"])
    lanes = rng.choice([32, 32, 16, 8])
    kernel = Kernel(rng, grouped)
    together = Together.GROUP if grouped else Together.ITEM
    functions = start = ""
    if number % 4 < 2:
        kernel.functions = [Together.ITEM] + [
            Together(rng.randrange(together + 1))
            for _ in range(rng.randrange(3))]
        functions = (
            f"template <class Item> struct Functions{number} {{\n"
            f"using F = Functions{number};\n"
            + "".join(map(kernel.function, range(len(kernel.functions))))
            + "};\n")
        start = (f"using F = Functions{number}<decltype(it)>;\n"
                 f"const u32 fuel = n / 4u + 2u;\n{kernel.call(together)}\n")
        kernel.calls_left = 2
    # Drivers are left to vectorise only the simple ones.
    body = kernel.block(rng.choice([1, 2, 3, 3]), together)
    return functions, f"""checker.check<Shape::{shape}, {lanes * grouped}>(
{number}, {int(kernel.asserts)},
[](auto it, Inputs in, Outputs out, u32 n) PLAIN {{
{PROLOGUE}{start}{body}
out.words[gid] += {DIGEST};
}});
"""


def write_program(numbers: range) -> str:
    functions, launches = zip(*map(write_kernel, numbers))
    return ('#include "random_kernels.h"\n' + "".join(functions)
            + "int main(int count, char **words) {\n"
            "Checker checker(count, words);\n" + "".join(launches) + "}\n")
