local front = require("front")

describe("a task with a range", function()
    local function spec(prototype, options, pool)
        local text = '%s include = "app.h"\ntask "%s" { %s }'
        return text:format(pool or "capacity = 8", prototype, options or "range = true")
    end

    local function reducing(text)
        local options = ("range = true, reduce = [=[%s]=]"):format(text)
        return spec("struct span f(int left, int end, int max, int span)", options)
    end

    for _, ends in ipairs({
        "size_t a, const size_t b",
        "unsigned a, int unsigned b",
        "long, signed long int",
        "char a, char b",
        "row_t a, row_t b",
        "enum day a, enum day b",
    }) do
        it("may start with " .. ends, function()
            assert.is_true(front.pool(spec("void f(" .. ends .. ", float *)")).tasks[1].range)
        end)
    end

    for ends, part in pairs({
        ["size_t n"] = "start f's parameters with size_t begin, size_t end",
        ["int a, size_t b"] = "not int and size_t",
        ["char a, signed char b"] = "one type",
        ["long a, long long b"] = "one type",
        ["char *a, char *b"] = "a is a pointer",
        ["int a, int b[]"] = "b is a pointer",
        ["long double a, long double b"] = "floating-point",
        ["_Bool a, _Bool b"] = "a bool",
        ["struct at a, struct at b"] = "a struct",
        ["__int128 a, __int128 b"] = "wider than 64 bits",
    }) do
        it("may not start with " .. ends, function()
            front.refuses(spec("void f(" .. ends .. ")"), 2, part)
        end)
    end

    it("goes with every kind of pool", function()
        for preset in ("fixed cached scheduled single work_stealing"):gmatch("%S+") do
            front.pool(spec("void f(int, int)", nil, ("preset = %q"):format(preset)))
        end
        front.pool(spec("void f(int, int)", nil, 'queue = "priority"'))
    end)

    for _, text in ipairs({
        "left",
        "left <= right ? right : left",
        "max(left, right)",
        "(unsigned long)left + right * 1e-3 + sizeof left",
        "(struct span){ left.end + right.end, 0 }",
        "(struct span){ .max = max(left.max, right.max), .at[1].x = left.a == right.a, }",
        "(pair){ .ends = { [0] = left.ends[0], [1] = right.ends[1] } }",
    }) do
        it("may reduce by " .. text, function()
            assert.equal(text, front.pool(reducing(text .. "; // why")).tasks[1].reduce)
        end)
    end

    for text, part in pairs({
        ["+"] = "incomplete",
        ["left +"] = "incomplete",
        ["fmax"] = "must combine `left` and `right`",
        ["a + b"] = "must combine `left` and `right`",
        ["left + right * max"] = "cannot see the parameter max",
        ["left, right"] = "two expressions",
        ["left right"] = "put an operator between",
        ["left; right"] = "no place",
        ["left += right"] = "write only the value",
        ["left <<= right"] = "write only the value",
        ["return left + right;"] = "write only the value",
        ["({ left + right; })"] = "no place",
        ["{ left.a, right.a }"] = "the type before them",
        ["(pair){ left.a = right.a }"] = "write only the value",
        ["(pair){ left.a; }"] = "no place",
        ["left } right"] = "no partner",
    }) do
        it("may not reduce by " .. text, function()
            front.refuses(reducing(text), 2, part)
        end)
    end

    it("alone can reduce, and only a result", function()
        front.refuses(spec("int f(int, int)", 'reduce = "left + right"'), 2, "add range = true")
        front.refuses(spec("int f(int, int)", 'range = 1, reduce = "left"'), 2, "true or false")
        front.refuses(spec("void f(int, int)", 'range = true, reduce = "left"'), 2, "returns void")
    end)
end)
