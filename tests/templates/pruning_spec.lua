-- What the generator leaves out of the templates' C, and what it must not touch.

local comments = require("emit.comments")
local prune = require("emit.prune")

local function pruned(source, pruning)
    local _, text = prune.pool("", source, pruning or {})
    return text
end

describe("reach", function()
    local MAIN = "int main(void) {\n    return a() + 1;\n}\n"

    local function definition(name, result)
        return ("static long %s(void) {\n    return %s;\n}\n\n"):format(name, result)
    end

    local function leaves(kept, ...)
        local start = "#include <stdio.h>\n\n"
        assert.equal(start .. kept .. MAIN, pruned(start .. table.concat({ ... }) .. MAIN))
    end

    local A = definition("a", "1")

    it("keeps what is reached through other functions, variables or macros", function()
        local chain = "static int c;\n\n" .. definition("b", "c + 1") .. definition("a", "b() + 1")
        leaves(chain, chain)
        local macro = definition("b", "1") .. "#define B b()\n\n" .. definition("a", "B")
        leaves(macro, macro)
    end)

    it("drops functions that reach only each other, with their declarations", function()
        leaves(A, "static long c(void);\n\n", definition("b", "c()"), definition("c", "b()"), A)
    end)

    it("drops a function's comment and attribute with it", function()
        leaves(A, "/* One line\n * and another. */\nPOOL__RARE ", definition("b", "1"), A)
    end)

    it("drops variables and tables", function()
        leaves(A, "static _Atomic(int *) b;\n\n", "static const int c[] = {\n    1,\n};\n\n", A)
    end)

    it("takes no word of a comment or string for a call", function()
        local naming = definition("a", 'puts("b()") /* or b() */')
        leaves(naming, definition("b", "1"), naming)
    end)

    it("can keep the numbers of the lines", function()
        local source = '#line 7 "x.c"\nint x;\n' .. definition("b", "1") .. A .. MAIN
        assert.equal(
            '#line 7 "x.c"\nint x;\n\n\n\n\n' .. A .. MAIN,
            pruned(source, { keeps_numbers = true })
        )
    end)
end)

local PRELUDE = [[
#define P__YES true
#define P__NO false
#define P__FEW 3

]]

describe("folding", function()
    -- Each statement is on a line of its own.
    local function folded(body)
        local lines = ("\n" .. body):gsub("\n", "\n    ")
        local text =
            pruned(("%sint f(int x, int *p) {%s\n    g(x, p);\n}\n"):format(PRELUDE, lines))
        return (text:match("%) {(.*)\n    g%(x, p%);\n}"):gsub("\n    ", "\n"):sub(2))
    end

    for _, case in ipairs({
        { "x = P__YES ? a() : b();", "x = a();" },
        { "x = 2 * (P__NO ? 1 : x + 1);", "x = 2 * (x + 1);" },
        { "x = P__YES && p;", "x = (bool)p;" },
        { "x = P__NO || x > 1;", "x = x > 1;" },
        { "x = x > 1 && P__NO;", "x = false;" },
        { "x = a() && P__NO;", "x = a() && false;" },
        { "x = x++ || P__YES;", "x = x++ || true;" },
        { "x = P__FEW == 0 ? 1 : P__FEW;", "x = P__FEW;" },
        { "x = (P__NO ? p : NULL) == &x;", "x = false;" },
        { "x += P__YES ? 0 : 1;", "" },
        { 'a(P__YES ? "P__NO ? (" : 0);', 'a("P__NO ? (");' },
        { "if (P__NO)\n    a();\nelse if (x)\n    b();", "if (x)\n    b();" },
        { "if (!P__NO) {\n    a();\n    b();\n}", "a();\nb();" },
        { "if (a()) {\n    if (P__NO)\n        b();\n}", "a();" },
        {
            "if (x > 1) {\n    if (P__NO)\n        a();\n} else {\n    b();\n}",
            "if (!(x > 1))\n    b();",
        },
        { "while (P__NO && a())\n    b();", "" },
        { "for (a(); P__NO;)\n    b();", "for (a(); false;)\n    b();" },
        { "bool y = P__NO;\nif (y)\n    a();", "" },
        { "bool y = false;\na(&y);\nb(y);" },
        { "bool y = false;\nif (a(y))\n    y = P__NO;\nb(y);", "a(false);\nb(false);" },
        {
            "bool y = false;\nif (a(y))\n    y = P__YES && x > 1;\nb(y);",
            "bool y = false;\nif (a(y))\n    y = x > 1;\nb(y);",
        },
        { "int y = 0;\ny = P__YES ? 0 : 1;\nb(y++);", "int y = 0;\ny = 0;\nb(y++);" },
        { "int y = 0;\nx = y = P__YES ? 0 : 1;\nb(y);", "int y = 0;\nx = y = 0;\nb(y);" },
        { "int y = 0;\nwhile (a(y))\n    y++;" },
        { "int y = a();\nif (P__NO)\n    b(y);", "a();" },
        { "int *q = NULL;\nif (x)\n    a(q[1], *q);" },
        {
            "if (P__YES) {\n    int y = a();\n    b(y, y);\n}\nint y = b();\na(y, y);",
            "{\n    int y = a();\n    b(y, y);\n}\nint y = b();\na(y, y);",
        },
        {
            "switch (x) {\ncase 1:\n    if (P__YES)\n        break;\n    a();\ncase 2:;\n}",
            "switch (x) {\ncase 1:\n    break;\ncase 2:;\n}",
        },
    }) do
        it(("makes %q of %q"):format(case[2] or "the same", case[1]), function()
            assert.equal(case[2] or case[1], folded(case[1]))
        end)
    end

    it("leaves the user's text, and a function with the compiler's conditions, alone", function()
        local users = "int f(void) {\n    return P__YES ? 1 : 2;\n}\n"
        assert.equal(
            "#define P__YES true\n\n" .. users,
            pruned(PRELUDE .. users, { users_text = users })
        )
        local mixed = "int f(void) {\n#ifdef A\n    return P__YES ? 1 : 2;\n#endif\n}\n"
        assert.equal("#define P__YES true\n\n" .. mixed, pruned(PRELUDE .. mixed))
    end)
end)

describe("a function", function()
    local function caller(body)
        return ("void f(int x) {\n    %s\n}\n"):format(body)
    end

    it("goes if it is empty or constant, unless an argument has an effect", function()
        local empty = "static void p__a(int y) {\n}\n\n"
        local never = "static bool p__b(void) {\n    return false;\n}\n\n"
        assert.equal(
            caller("g(x, false);"),
            pruned(empty .. never .. caller("p__a(x);\n    g(x, p__b());"))
        )
        assert.matches("p__a(g(x));", pruned(empty .. caller("p__a(g(x));")), 1, true)
    end)

    it("loses a parameter that it does not use, or that is always the same", function()
        local before =
            "static void p__a(int y, int z, bool w) {\n    g(w ? y : z);\n    g();\n}\n\n"
        local after = "static void p__a(int y) {\n    g(y);\n    g();\n}\n\n"
        assert.equal(after .. caller("p__a(x);"), pruned(before .. caller("p__a(x, 2, true);")))
        local both = before .. caller("p__a(x, 2, true);\n    p__a(x, 2, false);")
        assert.equal(both, pruned(both))
    end)

    it("is known by the member of an enum that it always returns", function()
        local enum = "typedef enum e { P_A, P_B } e;\n\n"
        local always = enum .. "static e p__a(void) {\n    g();\n    return P_B;\n}\n\n"
        local test = "e y = p__a();\n    g(x, y == P_A ? 1 : 2);"
        assert.equal(always .. caller("p__a();\n    g(x, 2);"), pruned(always .. caller(test)))
    end)

    it("keeps its parameters if it is public or its address is taken", function()
        local source = "static void p__a(int y) {\n    g();\n}\n\n" .. caller("g(p__a);")
        local marked = source:gsub("%(int (.)%) {", "%0\n    (void)%1;")
        assert.equal(marked, pruned(source))
    end)

    it("is passed by if it only calls another, unless it says how to inline that", function()
        local inner = "static void p__a(int y) {\n    g(y);\n    g(y);\n}\n\n"
        local outer = "static void p__b(int y) {\n    p__a(y);\n}\n\n"
        assert.equal(inner .. caller("p__a(x);"), pruned(inner .. outer .. caller("p__b(x);")))
        local hinted = inner .. "P__RARE " .. outer .. caller("p__b(x);")
        assert.equal(hinted, pruned(hinted))
    end)
end)

describe("a function of one statement", function()
    local function source_of(head, body, call)
        local caller = ("void f(s *x, int n) {\n    %s\n    h(x, n);\n}\n"):format(call)
        return (head and ("static %s {\n    %s\n}\n\n"):format(head, body) or "") .. caller
    end

    local BOTH = { "bool p__a(s *y)", "return y->u && y->v;" }
    local EQUAL = { "bool p__a(s *y)", "return y->u == 1;" }
    local SWAP = { "void p__a(int y, int z)", "g(z, y);" }
    local STORE = { "void p__a(s *y)", "y->u = y->v;" }

    for _, case in ipairs({
        { BOTH, "n = p__a(x);", "n = x->u && x->v;" },
        { BOTH, "n = p__a(x) || n;" },
        { BOTH, "n = !p__a(x);" },
        { BOTH, "n = (long)p__a(x);" },
        { BOTH, "g(p__a(x), p__a(x));" },
        { EQUAL, "n = n && p__a(&x->w) && n;", "n = n && x->w.u == 1 && n;" },
        { EQUAL, "n = p__a(x) + 1;" },
        { SWAP, "p__a(n++, 2);\n    p__a(3, n);", "g(2, n++);\n    g(n, 3);" },
        { STORE, "p__a(x);", "x->u = x->v;" },
        { STORE, "p__a(x++);" },
        { STORE, "p__a(x->next);" },
        { STORE, "p__a(p__global);" },
        { { "bool p__a(s *y)", "return y->u & 4;" }, "n = p__a(x);" },
        { { "long p__a(s *y)", "return g(y);" }, "n = p__a(x) << 40;" },
        { { "void p__a(long y)", "g(y << 40);" }, "p__a(n);" },
        { { "void p__a(long y)", "syscall(y);" }, "p__a(n);" },
        { { "void p__a(bool y)", "g(y);" }, "p__a(n);" },
        { { "void p__a(int y)", "g(&y);" }, "p__a(n);" },
        { { "void p__a(int y)", "TWICE(y);" }, "p__a(n++);" },
    }) do
        local head, body = table.unpack(case[1])
        it(("%s %s at %q"):format(body, case[3] and "is inlined" or "stays", case[2]), function()
            local source = source_of(head, body, case[2])
            assert.equal(case[3] and source_of(nil, nil, case[3]) or source, pruned(source))
        end)
    end

    it("stays if it has a comment, and does more than call another", function()
        local source = "/* Why. */\n" .. source_of(BOTH[1], BOTH[2], "n = p__a(x);")
        assert.equal(source, pruned(source))
    end)
end)

describe("a prototype", function()
    local PROTOTYPE = "/* What. */\nstatic void p__a(void);\n\n"
    local DEFINITION = "static void p__a(void) {\n    g();\n    g();\n}\n\n"
    local USER = "void f(void) {\n    p__a();\n}\n"

    it("goes if no use needs it, and leaves its comment to the definition", function()
        assert.equal("/* What. */\n" .. DEFINITION .. USER, pruned(PROTOTYPE .. DEFINITION .. USER))
        assert.equal(
            "/* What.\n * How. */\n" .. DEFINITION .. USER,
            pruned(PROTOTYPE .. "/* How. */\n" .. DEFINITION .. USER)
        )
    end)

    it("stays before an early use, or a definition for each system", function()
        local early = PROTOTYPE .. USER .. "\n" .. DEFINITION:sub(1, -2)
        assert.equal(early, pruned(early))
        local each = ("%s#ifdef A\n%s#else\n%s#endif\n"):format(PROTOTYPE, DEFINITION, DEFINITION)
        assert.equal(each .. USER, pruned(each .. USER))
    end)
end)

describe("a heading", function()
    it("goes if it has only one short private piece under it", function()
        local heading, user = "/* ==== A ==== */\n\n", "int f(void) {\n    return p__b++;\n}\n"
        local variable = "static int p__b;\n\n"
        assert.equal(variable .. heading .. user, pruned(heading .. variable .. heading .. user))
    end)
end)

describe("a comment", function()
    it("loses each sentence that names what is lacking, and nothing else", function()
        local function shortened(text)
            return comments.unmention(text, function(word)
                return word == "p__gone"
            end)
        end
        assert.equal("a;\nb;\n", shortened("a; /* for p__gone */\n/* See p__gone. */\nb;\n"))
        assert.equal(
            "/* One p__here\n * stays.\n *\n * Two. */\n",
            shortened("/* One p__here\n * stays.\n *\n * Not\n * p__gone. Two. */\n")
        )
    end)
end)

describe("a field", function()
    local STRUCT = [[
typedef struct p__s {
    _Alignas(64) int stored;
    int unset, used;
} p__s;

]]

    local function user(body)
        return ("int f(p__s *s) {\n    %s\n    return s->used++ + s->unset;\n}\n"):format(body)
    end

    it("goes with its stores if it is never read, and with its loads if it is never set", function()
        local text = pruned(STRUCT .. user("s->stored = g();"))
        assert.matches("{\n    _Alignas(64) int used;\n}", text, 1, true)
        assert.matches("{\n    g();\n    return s->used++;\n}", text, 1, true)
    end)

    for _, body in ipairs({
        "g(&s->stored, &s->unset);",
        "g(s->stored = 1, ++s->unset);",
        "*s = (p__s){1, 2, 3};",
        "p__s other = {1, 2, 3};\n    g(&other);",
        "g(offsetof(p__s, stored), offsetof(p__s, unset));",
    }) do
        it("stays after " .. body, function()
            assert.equal(STRUCT .. user(body), pruned(STRUCT .. user(body)))
        end)
    end

    it("stays if the system may lay it out", function()
        local source = STRUCT .. user("g();")
        assert.equal(source, pruned(source, { system_text = STRUCT }))
    end)

    it("is not taken to be NULL if something sets it", function()
        assert.is_nil(pruned(STRUCT .. user("s->stored = g();"), { null_field = "stored" }))
    end)
end)

describe("an enumerator that nothing names", function()
    it("goes, unless a later one counts on from it", function()
        local user = "int f(void) {\n    return C;\n}\n"
        assert.equal("enum { B, C };\n" .. user, pruned("enum { B, C, D };\n" .. user))
        assert.equal("enum { C = 2 };\n" .. user, pruned("enum { B = 1, C = 2 };\n" .. user))
    end)
end)
