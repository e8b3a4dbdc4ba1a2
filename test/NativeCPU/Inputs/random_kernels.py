"""Prints a program of random kernels that checks them against the host.

Usage: random_kernels.py SEED COUNT

The kernels mix uniform, affine and varying values in nested branches and
loops, which is what the vectoriser has to tell apart. random_kernels.h runs
them.
"""
import random
import sys

VARIABLES = ["a", "b", "c", "d"]
ARRAYS = ["in.bytes", "in.words", "in.longs"]


class Kernel:
    def __init__(self, rng: random.Random, grouped: bool) -> None:
        self.rng = rng
        self.grouped = grouped
        self.counters: list[str] = []
        self.labels = 0
        self.open_labels: list[str] = []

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

    def value(self, depth: int) -> str:
        if depth == 0:
            return self.rng.choice([*VARIABLES, self.uniform(), self.affine()])
        x, y = self.value(depth - 1), self.value(self.rng.randrange(depth))
        if self.rng.random() < 0.3:
            return self.load()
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

    def jump(self) -> str:
        jumps = [f"goto {label};" for label in self.open_labels]
        if self.counters:
            jumps += ["break;", "continue;"]
        if not self.grouped:
            jumps.append(f"return void(out.words[gid] += {self.value(1)});")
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
            f"out.longs[int(Items - 1u - gid)] += {value};",
            f"out.quads[gid] = Quad{{{value}, a, b, c}};",
            f"out.quads[wide].z += {value};",
            f"add(out.totals[{self.value(0)} % 4u], {value});",
            self.jump(), self.jump()])

    def loop(self, depth: int, together: bool) -> str:
        counter = f"i{len(self.counters)}"
        if together:
            outer, self.counters = self.counters, []
            body = self.block(depth - 1, True)
            self.counters = outer
            return f"for (u32 r = 0; r < n % 3u + group % 2u; ++r) {body}"
        end = self.rng.choice([self.uniform(), self.value(0)])
        self.counters.append(counter)
        body = self.block(depth - 1, False)
        self.counters.pop()
        return (f"for (u32 {counter} = 0, end = {end} % 5u; {counter} < end; "
                f"++{counter}) {body}")

    def statement(self, depth: int, together: bool) -> str:
        """Collectives go only where the whole work-group is `together`."""
        kind = self.rng.random()
        if together and kind < 0.3:
            target = self.rng.choice(VARIABLES)
            call = self.rng.choice(["exchange", "exchange", "shuffle"])
            source = self.rng.choice([self.value(1), self.affine()])
            return f"{target} += it.{call}({self.value(1)}, {source});"
        if depth == 0 or kind < 0.5:
            return self.simple()
        if kind < 0.7:
            return self.loop(depth, together and self.rng.random() < 0.5)
        if kind < 0.76:
            cases = "".join(f"case {case}: {self.block(depth - 1, False)} "
                            f"{self.rng.choice(['break;', ''])} "
                            for case in range(3))
            return f"switch ({self.value(1)} % 4u) {{ {cases}}}"
        if kind < 0.82:
            self.labels += 1
            self.open_labels.append(f"skip{self.labels}")
            body = self.block(depth - 1, False)
            return f"{body} {self.open_labels.pop()}:;"
        otherwise = self.rng.choice(["{}", self.block(depth - 1, False)])
        return (f"if {self.condition(1)} {self.block(depth - 1, False)} "
                f"else {otherwise}")

    def block(self, depth: int, together: bool) -> str:
        count = self.rng.randrange(1, 5)
        return "{\n" + "\n".join(self.statement(depth, together)
                                 for _ in range(count)) + "\n}"


def main() -> None:
    seed, count = map(int, sys.argv[1:])
    print('#include "random_kernels.h"\nint main() {\nChecker checker;')
    for number in range(seed, seed + count):
        rng = random.Random(number)
        grouped = rng.random() < 0.4
        body = Kernel(rng, grouped).block(3, grouped)
        print(f"""checker.check<{str(grouped).lower()}>({number},
[](auto it, Inputs in, Outputs out, u32 n) {{
const u64 wide = it.global;
const u32 gid = wide, lid = it.local, group = it.group;
u32 a = in.words[wide], b = gid, c = n, d = 5, u = n, step = gid;
long far = int(gid - n);
u32 own[6] = {{}};
{body}
out.words[gid] += a + 3 * b + 5 * c + 7 * d + u + step + own[n % 6u];
}});""")
    print("return checker.failures != 0;\n}")


if __name__ == "__main__":
    main()
