local front = require("front")

describe("the pool's name", function()
    it("comes from the file's", function()
        assert.equal("my_pool_v2", front.pool("capacity = 8", "a.b/c d/my-pool.v2.lua").name)
        assert.equal("Jobs", front.pool("capacity = 8", "Jobs.LUA").name)
        assert.equal("jobs", front.pool("capacity = 8", "jobs").name)
    end)

    it("must be set where the file's will not do", function()
        for _, path in ipairs({ "2d.lua", "my pool.lua", "é.lua", "default.lua", "timer.lua" }) do
            front.refuses("capacity = 8", 1, 'set name = "..."', path)
            assert.equal("jobs", front.pool('capacity = 8 name = "jobs"', path).name)
        end
    end)

    it("draws a warning if its header hides one that the program may need", function()
        front.warns('capacity = 8\nname = "math"', 2, "<math.h>")
    end)

    for _, case in ipairs({
        { "a/b", "a C name" },
        { "class", "keyword" },
        { "timer", "timer_create" },
        { "pthread_mutex", "pthread_mutex_destroy" },
        { "map", "MAP_FAILED" },
        { "time", "<time.h>" },
        { "_jobs", "reserved" },
        { "jobs_", "reserved" },
        { "a__b", "reserved" },
        { ("n"):rep(128), "127" },
    }) do
        it("cannot be " .. case[1], function()
            front.refuses(("capacity = 8\nname = %q"):format(case[1]), 2, case[2])
        end)
    end
end)

describe("a name in a spec", function()
    for _, case in ipairs({
        { 'task "void delete(void)"', "keyword" },
        { 'task "void f(int new)"', "keyword" },
        { 'task "void f(int errno)"', "C library" },
        { 'task "int main(void)"', "entry point" },
        { 'task "void p_create(void)"', "generated" },
        { 'task "void f(int P_FOREVER)"', "generated" },
        { 'task "void f(void)" task "void p_task_f(void)"', "generated" },
        { 'task "void p__lock(void)"', "private" },
        { 'task "void f(void)" { drop = "p_destroy" }', "generated" },
        { 'task "void f(void)" { drop = "f" }', "the task itself" },
        { 'task "void f(void)" task "void f(int)"', "already declared on line 2" },
        { 'task "void f(void)" task "void F(void)"', "differs only in case" },
        { 'task "void f(int)" { drop = "g" } task "void h(long)" { drop = "g" }', "another type" },
        { 'task "void f(void)" on_terminated = "f"', "another type" },
        { 'on_thread_start = "f" on_thread_stop = "f"', "another type" },
        { 'before_task = "switch"', "keyword" },
        { 'before_task = "p_run"', '"p_run"' },
        { 'include = "p.h"', "the generated header itself" },
    }) do
        it("is refused in " .. case[1], function()
            front.refuses("capacity = 8\n" .. case[1], 2, case[2])
        end)
    end

    it("draws a warning if the C library has it with another type", function()
        front.warns('capacity = 8\ntask "void remove(int id)"', 2, "int(const char *)")
        front.warns('capacity = 8\ntask "void send(struct mail *)"', 2, "rename or wrap")
        front.warns('capacity = 8\ntask "void f(char *)" { drop = "unlink" }', 2, "int(const")
        front.refuses(
            'capacity = 8\ntask "void f(char *, int)" { drop = "free" }',
            2,
            "one argument"
        )
        front.pool('capacity = 8 task "void f(void *)" { drop = "free" } task "void sync()"')
    end)

    it("draws none for the C library's own prototype, in its header's spelling", function()
        for _, prototype in ipairs({
            "__ssize_t getline (char **__restrict __line, size_t *__restrict __n, FILE *__file)",
            "int connect (int __fd, __CONST_SOCKADDR_ARG __to, socklen_t __size)",
            "long int random (void)",
            "unsigned sleep(unsigned)",
        }) do
            front.pool(('capacity = 8 include = "app.h" task %q'):format(prototype))
        end
    end)

    it("may start with the prefix, or serve twice with one type", function()
        local pool = front.pool([[
            capacity = 8
            before_task = "trace"
            after_task = "trace"
            task "void p_scale(char *const path)" { drop = "forget" }
            task "int create(char name[])" { drop = "forget" }
        ]])
        assert.equal(2, #pool.tasks)
    end)
end)
