local Folder = require("folder")
local front = require("front")

local function spec(prototype)
    return ('capacity = 8 include = "app.h"\ntask [=[%s]=]'):format(prototype)
end

describe("a prototype with macros", function()
    for _, case in ipairs({
        { "ACME int f(void)", "int f(void)" },
        { "ACME_API ACME_DEPRECATED const char *f(int n);", "const char *f(int n)" },
        { "extern ACME struct job *ACME_CALL f(int n)", "struct job *f(int n)" },
        { "ACME size_t f(void)", "size_t f(void)" },
        { "ACME_EXTERN ACME *f(ACME *in)", "ACME *f(ACME *in)" },
        { "ACME_AVAILABLE_IN_2 const text *f(void)", "const text *f(void)" },
        { 'ACME_DEPRECATED("use g, (or h)") ACME_API word f(void)', "word f(void)" },
        { 'ACME_EXTERN code ACME_DEPRECATED(7.1, "no") f(int n)', "code f(int n)" },
        { "ACME_SINCE(2, 1) unsigned long f(void)", "unsigned long f(void)" },
        { "__owur int F256(void)", "int F256(void)" },
        { "BOOL WINAPI f(IN HANDLE h, IN OUT DWORD *n)", "BOOL f(HANDLE h, DWORD *n)" },
        { "AEXTERN word AEXPORT f OF((byte FAR *in, void FAR *));", "word f(byte *in, void *)" },
        { "void f(int n ACME_UNUSED, ACME_UNUSED int)", "void f(int n, int)" },
        { "ACME_API state *(f) (int n);", "state *f(int n)" },
        { "ACME_API int (f) (int n);", "int f(int n)" },
        { "ACME_PUBLIC(const node *) f(int n)", "const node *f(int n)" },
        { "ACME_DEPRECATED(3) AcmeAPI_FUNC(node *) f(int n)", "node *f(int n)" },
        { "ACME_EXTERN ACME_API(int) f(int n)", "int f(int n)" },
        { "ACME ACME_API(int) f(int n)", "int f(int n)" },
        { "ACMEAPI(void *) ACME_ATTR_ALLOC_SIZE(2) f(int n)", "void *f(int n)" },
        { "ACMEAPI(void *) ACME_ATTR_MALLOC ACME_SIZE(1, 2) F(int n)", "void *F(int n)" },
        { "ACMEAPI(parser) ACME_SINCE(2) f(handle)", "parser f(handle)" },
        { "text *ACME_ATTR_MALLOC ACME_SIZE(1) f(int n)", "text *f(int n)" },
        { "ACME_API ACME_ATTR_T f(void)", "ACME_ATTR_T f(void)" },
        { "Acme_DEPRECATED(3.7) AcmeAPI_FUNC(int) f(int n)", "int f(int n)" },
        { "int f(void) acme_nothrow;", "int f(void)" },
        { "int f(int n) acme_pure acme_format(printf, 1, 2) acme_guard(lock)", "int f(int n)" },
        { "int API_RUN(int n) acme_size(1) noexcept", "int API_RUN(int n)" },
        { "void f(_In_ DWORD n, _Out_writes_(n) char *out)", "void f(DWORD n, char *out)" },
        { "VOID f(VOID)", "void f(void)" },
        { "ACME VOID WINAPI f(VOID)", "void f(void)" },
        { "GLvoid f(GLvoid)", "void f(void)" },
        { "ACME_VOID f(Void);", "void f(void)" },
        {
            "ACME_EXPORTA(12, const word *, f, (int a, int b), COLD);",
            "const word *f(int a, int b)",
        },
    }) do
        it("reads " .. case[1], function()
            assert.same(front.pool(spec(case[2])).tasks, front.pool(spec(case[1])).tasks)
        end)
    end

    for _, text in ipairs({
        "ACME_API f(SYSCALL OUT, int IN, FAR *p)",
        "void DO_EXPORT(int n) ACME_GNUC_PRINTF(1, 2)",
        "int API_RUN(int n) COLD(3) throw()",
        "VOID *f(VOID *p)",
        "PVOID f(LPCVOID p)",
        "ACME_PTR_VOID f(ACME_VOID_PTR p)",
        "voidp f(avoid p)",
        "LIST_OF(item) *f(const LIST_OF(item) *all)",
    }) do
        it("keeps every word that has a place in " .. text, function()
            local task, declarations = front.pool(spec(text)).tasks[1], {}
            for i, parameter in ipairs(task.parameters) do
                declarations[i] = parameter.declaration
            end
            local result = (task.result or "void"):gsub("[^*]$", "%0 ")
            local read = ("%s%s(%s)"):format(result, task.name, table.concat(declarations, ", "))
            assert.equal(text:gsub("%) [%u_]+%(.*", ")"), read)
        end)
    end

    for _, case in ipairs({
        { "ACME HANDLE f(void)", "ACME and HANDLE could each be a macro or the type" },
        { "ACME_API ACME handle *f(void)", "ACME and handle could each be" },
        { "ACME_API SYSCALL f(void)", "ACME_API and SYSCALL could each be" },
        { "VECTOR(int) ACME f(void)", "VECTOR and ACME could each be" },
        { "ACME_CONST char *f(void)", "ACME_CONST could be a macro or part of the type" },
        { "UNSIGNED int f(void)", "UNSIGNED could be a macro or part of the type" },
        { "unsinged int f(void)", "unsinged could be a macro or part of the type" },
        { "unsigned WIDE f(void)", "WIDE could be a macro or part of the type" },
        { "size_t REF f(void)", "size_t and REF could each be" },
        { "MYLIB ACME_ATTR_T f(void)", "MYLIB and ACME_ATTR_T could each be" },
        { "MYLIB VECTOR(3) f(void)", "MYLIB and VECTOR could each be" },
        { "handle ACME(x) f(int n)", "handle and ACME could each be" },
        { "ACME_API(ACME_CONST char *) f(void)", "ACME_CONST could be a macro or part of" },
        { "VECTOR(int) f(void)", "VECTOR is a macro in the place of the type" },
        { "ACME_API(int) NAME_FOR(f) (int n)", "ACME_API and NAME_FOR could each be" },
        { "handle ACME(x) f(handle)", "ACME and f could each be the function" },
        { "int f(void) size_t g(int n);", "f and g could each be the function" },
        { "int f(void) int g(void);", '"int" follows the prototype' },
        { "int f(void) const", '"const" follows the prototype' },
        { 'int f(void) asm("g")', "declare = false" },
        { "void f(VOID x)", "x cannot be void" },
        { "void f(int n, _Xconst char *)", "_Xconst has no place in parameter 2" },
        { "void f(_Xconst int)", "_Xconst has no place in parameter 1" },
        { "void f(CONST point *p)", "one of CONST and point has no place" },
        { "void f(char *NOALIAS(1) p)", "one of NOALIAS and p has no place" },
        { "void f(std::string s)", "belongs to C++" },
        { "void f(a_const char *s)", "is a macro, take that out" },
        { "void f(HANDLE H int n)", "missing comma" },
        { "void f(IN SYSCALL call)", "is a macro, take that out" },
        { "ACME_API int (*f(void))(int)", "needs a typedef" },
    }) do
        it("does not guess at " .. case[1], function()
            front.refuses(spec(case[1]), 2, case[2])
        end)
    end
end)

describe("a library's own name for void", function()
    it("compiles as a result and as an empty list of parameters", function()
        local folder = Folder.new()
        finally(function()
            folder:remove()
        end)
        folder:write(
            "app.h",
            "#define VOID void\ntypedef void GLvoid;\nVOID f(VOID);\nGLvoid g(VOID *p);\n"
        )
        folder:write("p.lua", spec("VOID f(VOID)") .. ' task "GLvoid g(VOID *p)"')
        assert.equal("", folder:run("generate p.lua; cc $WARNINGS -fsyntax-only p.c"))
    end)
end)

describe("a function that a macro of the same name covers", function()
    it("compiles, and is called", function()
        local folder = Folder.new()
        finally(function()
            folder:remove()
        end)
        folder:write(
            "p.lua",
            [[
            capacity = 8 include = "<tgmath.h>"
            task "extern double sqrt (double __x) __THROW;"]]
        )
        folder:write(
            "main.c",
            [[
            #include "p.h"
            int main(void) {
                p_executor *pool;
                p_future root;
                return p_create(&pool, NULL) || p_invoke(pool, &root, p_task_sqrt(49)) ||
                       root.result.sqrt != 7 || p_destroy(pool);
            }]]
        )
        assert.equal("", folder:run("generate p.lua; cc $WARNINGS -pthread *.c -lm; ./a.out"))
    end)
end)
