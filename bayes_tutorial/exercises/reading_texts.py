"""What people are told about how a typed answer was read."""

TEXTS = {
    "read": "Read as {number}.",
    "read twice": (
        "Read as {grouped} or {decimal}, whichever suits the question. "
        "Write it without the comma to leave no doubt."
    ),
    "unreadable": "That answer can't be read. {reason}",
    "echo blank": "not answered yet",
    "echo twice": "{grouped} or {decimal}, whichever suits the question",
    "echo unreadable": "{answer} can't be read as a number. {reason}",
    "echo no option": "{answer} can't be read. {reason}",
    "argument": "Put brackets after the function, as in ln(9)/2 or √(2π).",
    "brackets": "Its brackets don't match.",
    "choose": "Choose {options}.",
    "comma": "Its comma could mark thousands or decimals, so write it without one.",
    "dot": "Its raised dot could be a product or a decimal point, so write * or a full stop.",
    "equation": "Give only the value, or only the arithmetic, with no = in the middle.",
    "finite": "It must be one finite number.",
    "form": "Write a decimal, a fraction or a percentage, or arithmetic such as 0.9*0.2/0.22.",
    "log": "The base of log is in doubt, so write ln, log10 or log2.",
    "long": "It is too long, so work some of it out first.",
    "mixed": "Write it as one decimal or one fraction.",
    "neither": "Its comma could mark thousands or decimals, and it is not right either way.",
    "no value": "That arithmetic has no finite value.",
    "phi": "Write Phi, with a capital, for the normal distribution function. A density needs exp.",
    "product": "Give one number. If you mean a product, write its * sign.",
    "unfinished": "It ends before its last number.",
    "zero": "It divides by zero. Write a decimal, a fraction or a percentage.",
}
