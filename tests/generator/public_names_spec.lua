local front = require("front")
local public_names = require("spec.public_names")
local render = require("emit.render")

describe("the table of public names", function()
    for _, text in ipairs({
        'queue = "handoff"',
        'queue = "unbounded" task "int f(int)" task "void g(void)"',
        'queue = "priority" resizable = true',
        'queue = "delay"',
        'queue = "stealing"',
        "capacity = 8 completions = true",
        "capacity = 8 groups = true",
        "capacity = 8 lanes = true",
        "capacity = 8 timers = true",
        "capacity = 8 dependencies = true",
        'capacity = 8 on_done = "f"',
        'capacity = 8 task "void f(int, int)" { range = true }',
        'capacity = 8 configurable = true allocate = "take" deallocate = "give" checks = true',
        'capacity = 8 clock = "monotonic"',
        'capacity = 8 clock = "manual"',
        "capacity = 8 metrics = true",
        "capacity = 8 trace = 8",
    }) do
        it("agrees with the header of " .. text, function()
            local pool, declared = front.pool(text), {}
            local code = render.pool(pool):gsub("/%*.-%*/", "")
            for name in code:gmatch("%f[%w_][pP]_%a[%w_]*") do
                declared[name] = true
            end
            declared[pool.tasks[1].callee] = nil
            declared.p_completion_handle = nil -- only on Windows, so a spec may have it elsewhere
            assert.same(declared, public_names.of(pool))
        end)
    end
end)
