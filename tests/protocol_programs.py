"""Programs of check's protocol, written as a student would, apart from the
references. A test edits their source to add a fault or a variant."""

import struct
from math import exp

SOURCE = """
def run_som(text):
    data = map(float, text.split())
    rows, cols, m = (int(next(data)) for _ in range(3))
    eta0, tau2, sigma0, tau1, first, steps = (next(data) for _ in range(6))
    w = [[store(next(data)) for _ in range(m)] for _ in range(rows * cols)]
    eta, sigma, best = eta0, sigma0, 1e30
    for n in range(int(first), int(first + steps)):
        x = [next(data) for _ in range(m)]
        best, i = 1e30, 0
        for j in range(rows * cols):
            d = sum((x[k] - w[j][k]) ** 2 for k in range(m))
            if d < best: best, i = d, j
        eta = eta0 * exp(-n / tau2)
        sigma = sigma0 * exp(-n / tau1)
        for j in range(rows * cols):
            d2 = (j // cols - i // cols) ** 2 + (j % cols - i % cols) ** 2
            h = exp(-d2 / (2 * sigma * sigma))
            for k in range(m): w[j][k] = store(w[j][k] + eta * h * (x[k] - w[j][k]))
    return [v for row in w for v in row]

def run_wta(text):
    p, m, steps, eta, *data = map(float, text.split())
    p, m = int(p), int(m)
    rows = [data[k : k + m] for k in range(0, len(data), m)]
    unit = lambda v: [store(a / sum(b * b for b in v) ** 0.5) for a in v]
    w = [unit(v) for v in rows[:p]]
    for x in rows[p:]:
        z = max(range(p), key=lambda j: sum(a * b for a, b in zip(w[j], x)))
        w[z] = unit([a + eta * (b - a) for a, b in zip(w[z], x)])
    return [v for row in w for v in row]

def run_hamming(text):
    p, N, iterations, eps, *data = map(float, text.split())
    p, N = int(p), int(N)
    same = [sum(data[i * N + k] == data[p * N + k] for k in range(N)) for i in range(p)]
    out = y = [s / N for s in same]
    for _ in range(int(iterations)):
        y = [store(max(0, y[i] - eps * sum(y[:i] + y[i + 1 :]))) for i in range(p)]
        out = out + y
    return out
"""


def make_program(network, *edits, store=float, format_value=repr, separator=" "):
    """`edits` are old text, new text, old text, new text and so on."""
    source, namespace = SOURCE, {"exp": exp, "store": store}
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    exec(source, namespace)
    run_network = namespace[f"run_{network}"]
    return lambda text: separator.join(map(format_value, run_network(text)))


def round_to_single(value):
    return struct.unpack("f", struct.pack("f", value))[0]
