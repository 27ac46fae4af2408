"""Random pixel shaders in LLVM's IR, made of everything that its R700 back end can compile."""

import struct
from random import Random

_VECTOR = "<4 x float>"
_UNARY = ["sqrt", "sin", "cos", "log2", "exp2", "floor", "ceil", "trunc", "rint", "fabs"]
_UNARY += ["r600.recipsqrt.ieee", "r600.recipsqrt.clamped"]
_CONSTANTS = "ptr addrspace(9)"
_TEXTURE_ARGUMENTS = "i32 0, i32 0, i32 0, i32 {texture}, i32 {sampler}, i32 1, i32 {normal}, i32 1, i32 1"

# Each makes the float `{out}` from floats `{a}` to `{c}`, integers `{i}` and `{j}`, and vectors `{u}` and `{v}`.
# One that makes the integer `{out}.i` is followed by a cast.
_STEPS = (
    *(f"{{out}} = call float @llvm.{name}.f32(float {{a}})" for name in _UNARY),
    *(f"{{out}} = call float @llvm.{name}.f32(float {{a}}, float {{b}})" for name in ("minnum", "maxnum", "pow")),
    *(f"{{out}} = {name} float {{a}}, {{b}}" for name in ("fadd", "fsub", "fmul", "fdiv")),
    *(f"{{out}}.i = {name} i32 {{i}}, {{j}}" for name in ("add", "sub", "mul", "and", "or", "xor")),
    *(f"{{out}}.i = {name} i32 {{i}}, {{shift}}" for name in ("shl", "lshr", "ashr", "sdiv", "udiv")),
    *(f"{{out}}.i = call i32 @llvm.{name}.i32(i32 {{i}}, i32 {{j}})" for name in ("smin", "smax", "umin", "umax")),
    *(f"{{out}}.i = {name} float {{a}} to i32" for name in ("fptosi", "fptoui")),
    *(f"{{out}} = {name} i32 {{i}} to float" for name in ("sitofp", "uitofp")),
    "{out}.i = xor i32 {i}, -1",
    "{out}.i = urem i32 {i}, {j}",
    "{out} = fneg float {a}",
    "{out}.m = fmul float {a}, {b}\n{out} = fadd float {out}.m, {c}",
    "{out}.t = fcmp {float_test} float {a}, {b}\n{out} = select i1 {out}.t, float 1.0, float 0.0",
    "{out}.t = fcmp {float_test} float {a}, {b}\n{out}.i = sext i1 {out}.t to i32",
    "{out}.t = fcmp {float_test} float {a}, 0.0\n{out} = select i1 {out}.t, float {b}, float {c}",
    "{out}.t = fcmp {float_test} float {a}, {b}\n{out} = select i1 {out}.t, float {a}, float {b}",
    "{out}.t = icmp {integer_test} i32 {i}, {j}\n{out}.i = sext i1 {out}.t to i32",
    "{out}.t = icmp {integer_test} i32 {i}, 0\n{out} = select i1 {out}.t, float {b}, float {c}",
    f"{{out}} = call float @llvm.r600.dot4({_VECTOR} {{u}}, {_VECTOR} {{v}})",
    "call void @llvm.r600.kill(float {a})\n{out} = fadd float {a}, {b}",
    *(
        f"{making}\n{{out}} = extractelement {_VECTOR} {{out}}.v, i32 {{channel}}"
        for making in (
            f"{{out}}.v = call {_VECTOR} @llvm.r600.cube({_VECTOR} {{u}})",
            f"{{out}}.v = call {_VECTOR} @llvm.r600.tex({_VECTOR} {{u}}, {_TEXTURE_ARGUMENTS})",
            f"{{out}}.v = call {_VECTOR} @llvm.r600.texc({_VECTOR} {{u}}, {_TEXTURE_ARGUMENTS})",
            f"{{out}}.v = load {_VECTOR}, {_CONSTANTS} getelementptr ({_VECTOR}, {_CONSTANTS} null, i32 {{shift}})",
            f"{{out}}.p = getelementptr {_VECTOR}, {_CONSTANTS} null, i32 {{i}}\n"
            f"{{out}}.v = load {_VECTOR}, {_CONSTANTS} {{out}}.p",
        )
    ),
)


class _Shader:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._count = 0
        self._block = "entry"
        self.lines = ["entry:"]
        self.values = [self._name() for _ in range(8)]
        for index, name in enumerate(self.values):
            self.lines.append(f"{name} = extractelement {_VECTOR} %r{index // 4}, i32 {index % 4}")

    def grow(self, steps: int, depth: int) -> None:
        for _ in range(steps):
            if depth and self._random.random() < 0.08:
                self._random.choice([self._branch, self._loop])(depth - 1)
            else:
                self._step()

    def vector(self, parts: list[str]) -> str:
        vector = "poison"
        for index, part in enumerate(parts):
            name = self._name()
            self.lines.append(f"{name} = insertelement {_VECTOR} {vector}, float {part}, i32 {index}")
            vector = name
        return vector

    def _name(self) -> str:
        self._count += 1
        return f"%v{self._count}"

    def _recent(self) -> str:
        return self._random.choice(self.values[-6:])

    def _float(self) -> str:
        if self._random.random() < 0.7:
            return self._recent()
        number = self._random.choice([0.5, 1.0, -1.0, 2.0, self._random.randint(-999, 999) / 16])
        return f"0x{struct.pack('>d', number).hex()}"

    def _integer(self) -> str:
        name = self._name()
        self.lines.append(f"{name} = bitcast float {self._recent()} to i32")
        return name

    def _step(self) -> None:
        random, out = self._random, self._name()
        step = random.choice(_STEPS)
        text = step.format(
            out=out,
            a=self._recent(),
            b=self._float(),
            c=self._float(),
            i=self._integer(),
            j=self._integer() if random.random() < 0.7 else random.randint(1, 1 << 20),
            u=self.vector([self._recent() for _ in range(4)]) if "{u}" in step else "",
            v=self.vector([self._float() for _ in range(4)]) if "{v}" in step else "",
            shift=random.randint(1, 31),
            channel=random.randrange(4),
            texture=random.randrange(16),
            sampler=random.randrange(16),
            normal=random.randrange(2),
            float_test=random.choice(["oeq", "une", "ogt", "oge", "olt", "ult"]),
            integer_test=random.choice(["eq", "ne", "sgt", "sge", "ugt", "uge"]),
        )
        self.lines.append(text if f"{out} =" in text else f"{text}\n{out} = bitcast i32 {out}.i to float")
        self.values.append(out)

    def _enter(self, block: str) -> None:
        self.lines.append(f"{block}:")
        self._block = block

    def _branch(self, depth: int) -> None:
        name, known = self._name(), len(self.values)
        label, arrivals = name[1:], []
        self.lines.append(f"{name}.t = fcmp ogt float {self._recent()}, {self._float()}")
        self.lines.append(f"br i1 {name}.t, label %{label}.then, label %{label}.else")
        for side in ("then", "else"):
            self._enter(f"{label}.{side}")
            self.grow(self._random.randint(1, 6), depth)
            arrivals.append(f"[ {self.values[-1]}, %{self._block} ]")
            self.lines.append(f"br label %{label}.end")
            del self.values[known:]
        self._enter(f"{label}.end")
        self.lines.append(f"{name} = phi float {', '.join(arrivals)}")
        self.values.append(name)

    def _loop(self, depth: int) -> None:
        name, first, before = self._name(), self._recent(), self._block
        label = name[1:]
        self.lines.append(f"br label %{label}.loop")
        self._enter(f"{label}.loop")
        head = len(self.lines)
        self.values.append(name)
        self.grow(self._random.randint(1, 6), depth)
        self.lines.append(f"{name}.next = fadd float {name}, {self.values[-1]}")
        self.lines.insert(head, f"{name} = phi float [ {first}, %{before} ], [ {name}.next, %{self._block} ]")
        self.lines.append(f"{name}.t = fcmp olt float {name}.next, 100.0")
        self.lines.append(f"br i1 {name}.t, label %{label}.loop, label %{label}.end")
        self._enter(f"{label}.end")
        self.values.append(f"{name}.next")


def random_shader(random: Random) -> str:
    shader = _Shader(random)
    shader.grow(random.randint(4, 60), depth=2)
    for target in range(random.randint(1, 3)):
        parts = shader.values[-4:] if target == 0 else random.sample(shader.values, 4)
        colour = shader.vector(parts)
        shader.lines.append(f"call void @llvm.r600.store.swizzle({_VECTOR} {colour}, i32 {target}, i32 0)")
    head = f"define amdgpu_ps void @main({_VECTOR} inreg %r0, {_VECTOR} inreg %r1) {{"
    return "\n".join([head, *shader.lines, "ret void", "}", ""])
