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
    }) do
        it("agrees with the header of " .. text, function()
            local pool, declared = front.pool(text), {}
            local code = render.pool(pool):gsub("/%*.-%*/", "")
            for name in code:gmatch("%f[%w_][pP]_%a[%w_]*") do
                declared[name] = true
            end
            declared[pool.tasks[1].callee] = nil
            assert.same(declared, public_names.of(pool))
        end)
    end
end)
