local front = require("front")

local function spec(prototype, options)
    return ('capacity = 8 include = "app.h"\ntask [=[%s]=] %s'):format(prototype, options or "")
end

local function task(prototype, options)
    return front.pool(spec(prototype, options)).tasks[1]
end

local function joined(parameters, field)
    local parts = {}
    for i, parameter in ipairs(parameters) do
        parts[i] = parameter[field]
    end
    return table.concat(parts, ", ")
end

local function parameters(count)
    return "void f(" .. ("int"):rep(count, ", ") .. ")"
end

describe("a prototype", function()
    for _, text in ipairs({
        "char *f(int n)",
        "char* f( int n );",
        'extern "C" char * f (int n) ;',
        "static inline char *f(register int n)",
        "/* a ) */ char *\n\tf(int n // count\n)",
        "char *f(int \\\n n)",
        "char *(f)(int n)",
        "char *const f(int n)",
        "extern char *f (int n) __THROW __nonnull ((1)) __attribute_malloc__ __wur;",
        '__attribute__((deprecated("a ) b"))) char *f(int n __attribute__((unused))) noexcept',
        "[[nodiscard]] char *f([[maybe_unused]] int n) G_GNUC_PRINTF(1, 2)",
    }) do
        it("is read from " .. text, function()
            assert.same({
                name = "f",
                callee = "f",
                result = "char *",
                parameters = {
                    { name = "n", declaration = "int n", type = "int", member = "int n" },
                },
                tags = {},
                declare = true,
                range = false,
            }, task(text))
        end)
    end

    -- As typed, as declared again, and as stored.
    for _, case in ipairs({
        { "", "", "" },
        { "void", "", "" },
        { "int, size_t", "int arg1, size_t arg2", "int arg1, size_t arg2" },
        { "int, int arg1", "int arg1_, int arg1", "int arg1_, int arg1" },
        { "unsigned n", "unsigned n", "unsigned n" },
        { "long const unsigned n", "const long unsigned n", "long unsigned n" },
        { "_Bool complex", "bool complex", "bool complex" },
        { "double complex z", "double complex z", "double complex z" },
        { "char const *const s", "const char *const s", "const char *s" },
        { "char *restrict s", "char *s", "char *s" },
        { "char *restrict *s", "char *__restrict *s", "char *__restrict *s" },
        { "volatile struct point p", "volatile struct point p", "struct point p" },
        { "char *const argv[]", "char *const argv[]", "char *const *argv" },
        { "int grid[4][N + 1]", "int grid[4][N + 1]", "int (*grid)[N + 1]" },
        { "int (*row)[4]", "int (*row)[4]", "int (*row)[4]" },
        { "const int [static 4]", "const int arg1[4]", "const int *arg1" },
        { "int n, int a[n]", "int n, int a[]", "int n, int *a" },
        { "callback_fn done", "callback_fn done", "callback_fn done" },
    }) do
        it(("stores (%s) as (%s)"):format(case[1], case[3]), function()
            local read = task("void f(" .. case[1] .. ")")
            assert.is_nil(read.result)
            assert.equal(case[2], joined(read.parameters, "declaration"))
            assert.equal(case[3], joined(read.parameters, "member"))
        end)
    end

    it("lists each struct and union once, and no enum", function()
        local read = task("struct b *f(union a *, struct b, enum c)")
        assert.same({ "struct b", "union a" }, read.tags)
    end)

    it("has up to 64 parameters", function()
        assert.equal(64, #task(parameters(64)).parameters)
        front.refuses(spec(parameters(65)), 2, "at most 64 parameters")
    end)

    for _, case in ipairs({
        { "", "expected a type" },
        { "f(int n)", "needs a return type" },
        { "void f", "needs a return type, a name and parameters" },
        { "void f(int n", "( is not closed" },
        { "void f(int n) /* x", "add */" },
        { "void f(int n,)", "expected a type" },
        { "void f(int a int b)", "missing comma" },
        { "void f(int a, int a)", "two parameters are called a" },
        { "void f(int int)", "not a C type" },
        { "void f(void x)", "cannot be void" },
        { "void f(int, void)", "cannot be void" },
        { "void f(const char *, ...)", "variadic" },
        { "void f(va_list all)", "pass a pointer" },
        { "void f(_Atomic int n)", "pass a pointer" },
        { "void f(void (*done)(int))", "done is a callback" },
        { "void f(int, void (*)(int))", "parameter 2 is a callback" },
        { "void (*f(int))(int)", "typedef" },
        { "void f(int n, int m[n][n])", "no fixed size" },
        { "void f(int m[][])", "no fixed size" },
        { "void f(int a[1; int b])", "no place in an expression" },
        { "void f(int &n)", "C++" },
        { "void f(int n = 1)", "C++" },
        { "void f(void) { }", "no body" },
        { "void f(void); void g(void);", "one prototype" },
        { 'void f(void) __asm__("g")', "declare = false" },
        { "void f(int größe)", 'the character "ö"; use plain ASCII' },
        { "void f(int " .. ("*"):rep(13) .. ")", "typedef" },
    }) do
        it("is refused, with the fix: " .. case[1], function()
            front.refuses(spec(case[1]), 2, case[2])
        end)
    end

    it("draws a warning if its types need a header and there is none", function()
        front.pool('capacity = 8 task "uint8_t f(struct a *, p_future *, size_t)"')
        front.warns('capacity = 8\ntask "void f(FILE *)"', 2, "no header declares FILE")
        front.warns('capacity = 8\ntask "void f(struct a)"', 2, "no header declares struct a")
        front.warns(
            'capacity = 8\ntask "int f(int)" { declare = false }',
            2,
            "no header declares f"
        )
    end)
end)

describe("task options", function()
    it("are read in any case, and as a second argument", function()
        local read = task("int f(int)", '{ Drop = "g", FAILS = "result", declare = false }')
        assert.same({ "g", "result", false }, { read.drop, read.fails, read.declare })
        assert.equal(
            "g",
            front.pool('capacity = 8 task("int f(int)", { drop = "g" })').tasks[1].drop
        )
    end)

    for _, case in ipairs({
        { " result<0; ", "result<0" },
        { "result /* a */ !=\n 0 // b", "result != 0" },
        { "result == ';' || !strcmp(result, \"a = )\")" },
        { "(unsigned char)result->codes[1] >= 2 ? 1 : errno" },
    }) do
        it("keep the test " .. case[1], function()
            local options = ("{ fails = [=[%s]=] }"):format(case[1])
            assert.equal(case[2] or case[1], task("int f(int)", options).fails)
        end)
    end

    for _, case in ipairs({
        { '{ fail = "result" }', "did you mean fails?" },
        { '{ "g" }', "write drop = ..." },
        { '{ drop = "g", DROP = "h" }', "given twice" },
        { '"g"', "go in braces" },
        { '{ drop = "g" } { declare = false }', "merge them" },
        { "{ drop = g }", 'write drop = "g"' },
        { '{ drop = "g(); h" }', "a C name" },
        { "{ fails = true }", "a C test in quotes" },
        { '{ fails = "" }', "incomplete" },
        { '{ fails = "< 0" }', "incomplete" },
        { '{ fails = "result <" }', "incomplete" },
        { '{ fails = "result = 0" }', "write ==" },
        { '{ fails = "result ~= 0" }', "write !=" },
        { '{ fails = "not result" }', "write !" },
        { '{ fails = "result) exit(1" }', "no partner" },
        { '{ fails = "result; exit(1)" }', "no place" },
        { '{ fails = "({ result })" }', "no place" },
        { '{ fails = "result\\n#include <x>" }', "no place" },
        { '{ fails = "result %> 1" }', "end the expression" },
        { '{ fails = "result ??> 1" }', "end the expression" },
        { '{ fails = "result */ 1" }', "end the expression" },
        { [[{ fails = 'result == "a\nb"' }]], "end the expression" },
        { [[{ fails = 'result == "a' }]], "quote is not closed" },
        { '{ fails = "result /* 1" }', "comment is not closed" },
    }) do
        it("are refused, with the fix: " .. case[1], function()
            front.refuses(spec("int f(int)", case[1]), 2, case[2])
        end)
    end

    it("need a result for fails to test", function()
        front.refuses(spec("void f(int)", '{ fails = "result" }'), 2, "returns void")
        front.warns(spec("int f(int)", '{ fails = "ret < 0" }'), 2, "does not test `result`")
    end)
end)
