-- The gdb command, in the real gdb, on stuck.c.

local Folder = require("folder")

local GDB = 'gdb -nx -batch -iex "set debuginfod enabled off" -x "$CHECKOUT/gen/gdb/poolgen.py" '
local SHOW = [[ -ex 'echo <<\n' -ex 'poolgen pool' -ex 'echo >>\n' ]]

local QUEUED = [[
Queued: 5
  greetUser(name=@ "Ann", weight=1.5)
  greetUser(name=@ "Bo \"B\"", weight=2)
  tick()
  tick()
  hang(id=3)
]]
local WORKERS = "Workers: 2\n  app-N (thread N): hang(id=1)\n  app-N (thread N): hang(id=2)\n"

local function counters(queued, dropped, more)
    local text = "queued %d, active 2, accepted %d, completed 1, failed 1, dropped %d, "
        .. "rejected 0, saturated 0%s\n"
    return text:format(queued, queued + dropped + 3, dropped, more or "")
end

-- Takes out what differs from run to run: addresses, and which worker has which task.
local function views_in(output)
    local views = {}
    for view in output:gmatch("<<\n(.-)>>\n") do
        view = view:gsub("0x%x+", "@"):gsub("app%-[12]", "app-N"):gsub("thread [23]", "thread N")
        views[#views + 1] = view:gsub("(  app[^\n]*id=2[^\n]*\n)(  app[^\n]*\n)", "%2%1")
    end
    return views
end

describe("in gdb, poolgen", function()
    local folder

    local function build(settings, compiler, program)
        folder:run(([[
            generate %s "$CHECKOUT/tests/insight/specs/app.lua"
            %s -g -pthread -D_GNU_SOURCE -I. "$CHECKOUT/tests/insight/%s" app.c -o stuck
        ]]):format(settings:gsub("%S+", "-D %0"), compiler, program or "stuck.c"))
    end

    -- The pool as it is stuck, after shutdown_now, and in a core dump made while it was stuck.
    local function views()
        local live = GDB .. "-ex run" .. SHOW .. "-ex 'gcore core' -ex continue" .. SHOW .. "stuck"
        return table.unpack(views_in(folder:run(live .. "; " .. GDB .. SHOW .. "stuck core")))
    end

    local function shows(expected)
        local stuck, stopped, dumped = views()
        assert.equal(expected, stuck)
        assert.equal(expected, dumped)
        assert.matches("^app: shut down %(by shutdown_now%), ", stopped)
        assert.not_matches("Queued", stopped)
    end

    before_each(function()
        folder = Folder.new()
    end)
    after_each(function()
        folder:remove()
    end)

    it("shows a FIFO queue, with lanes, a dependent and a continuation", function()
        build(
            "capacity=9 lanes=true groups=true dependencies=true",
            "gcc -O2 -DLANES -DGROUPS -DGRAPH"
        )
        shows(table.concat({
            "app: open, core_size 2, max_size 2, capacity 9\n",
            counters(9, 1),
            (WORKERS:gsub("id=1%)", "%0, group @")),
            "Ready: 1\n  hang(id=5), lane @\n",
            "Waiting for their lanes: 1\n  hang(id=6), lane @\n",
            "Waiting for other tasks: 1\n  hang(id=7), after 1 more\n",
            QUEUED,
            'Continuations: 1\n  greetUser(name=@ "next", weight=0), after group @\n',
        }))
    end)

    it("shows a backlog of posts", function()
        build("capacity=9 core_size=1 lanes=true", "gcc -O2", "stuck_stream.c")
        local view = views_in(folder:run(GDB .. "-ex run" .. SHOW .. "stuck"))[1]
        assert.matches("queued 2, active 1, accepted 5, completed 2,", view, 1, true)
        local waiting = "Waiting for their lanes: 2\n  hang(id=2), lane @\n  hang(id=3), lane @\n"
        assert.matches(waiting, view, 1, true)
    end)

    it("shows a priority queue in the order in which it will run, built by clang", function()
        build("queue=priority", "clang -O2")
        shows("app: open, core_size 2, max_size 2\n" .. counters(5, 1) .. WORKERS .. [[
Queued: 5
  greetUser(name=@ "Bo \"B\"", weight=2), priority 7
  greetUser(name=@ "Ann", weight=1.5), priority 1
  tick(), priority 1
  tick(), priority 1
  hang(id=3), priority 0
]])
    end)

    it("shows a hand-off pool", function()
        build("queue=handoff", "gcc -O2 -DHANDOFF")
        shows("app: open, core_size 2, max_size 2\n" .. counters(0, 0) .. WORKERS)
    end)

    it("shows timers by due time", function()
        build("queue=delay clock=manual", "gcc -O2 -DTIMERS")
        local totals = counters(4, 0, ", periodic_runs 0, missed_runs 0")
        shows("app: open, core_size 2, max_size 2\n" .. totals .. WORKERS .. [[
Queued: 1
  greetUser(name=@ "Ann", weight=1.5)
Timers: 3
  tick(), due at 600.000 s (in 10 min), every 1.5 min
  hang(id=3), due at 7200.000 s (in 2 h), then 5 s after each run
  hang(id=4), never due
]])
    end)

    it("says how far off a timer on the real clock is, but not in a core dump", function()
        build("queue=delay", "gcc -DTIMERS")
        local stuck, _, dumped = views()
        assert.matches("hang%(id=3%), due at [%d.]+ s %(in [12][%d.]* h%), then 5 s", stuck)
        assert.matches("hang%(id=3%), due at [%d.]+ s, then 5 s", dumped)
    end)

    it("says how long each task has run, in a pool with metrics", function()
        build("queue=handoff metrics=true", "gcc -O2 -DHANDOFF")
        local stuck, _, dumped = views()
        assert.matches("hang%(id=1%), running for [%d.]+ %a?s\n", stuck)
        assert.matches("hang%(id=1%), running since [%d.]+ s\n", dumped)
    end)

    it("shows a task that its caller runs", function()
        build("queue=handoff policy=caller_runs trace=1 clock=manual", "gcc -O2 -DHANDOFF -DGUEST")
        local view = views_in(folder:run(GDB .. "-ex run" .. SHOW .. "stuck"))[1]
        assert.matches("Run by callers: 1\n  tick(), running for 0 ns\n", view, 1, true)
    end)

    it("shows timers with no more of an inferior than gdb 9 has", function()
        build("queue=delay", "gcc -DTIMERS")
        folder:write(
            "gdb9.py",
            "import types\nreal = gdb.selected_inferior\n"
                .. "gdb.selected_inferior = lambda: types.SimpleNamespace(threads=real().threads)\n"
        )
        local view = views_in(folder:run(GDB .. "-x gdb9.py -ex run" .. SHOW .. "stuck"))[1]
        assert.matches("hang%(id=3%), due at [%d.]+ s %(in [12][%d.]* h%)", view)
    end)

    it("shows each task under its own name", function()
        folder:run(
            [[
            generate "$CHECKOUT/tests/insight/specs/names.lua"
            gcc -O2 -g -pthread -D_GNU_SOURCE -I. "$CHECKOUT/tests/insight/names.c" My_task.c]]
        )
        local view = views_in(folder:run(GDB .. "-ex run" .. SHOW .. "a.out"))[1]
        assert.equal(
            "b(n=1) a_task_b() Upper() Mixed_task_B(n=2) ",
            view:match("Timers: 4\n(.*)"):gsub("  (%S+), never due\n", "%1 ")
        )
    end)

    it("shows each queue of a stealing pool, and its forks", function()
        build("queue=stealing", "gcc -O2 -DFORKS")
        local totals = counters(6, 1, ", stolen 0")
        shows("app: open, core_size 2, max_size 2\n" .. totals .. WORKERS .. QUEUED .. [[
Queued by app-N: 1
  greetUser(name=@ "own", weight=0)
Forked by app-N: 2
  greetUser(name=@ "older", weight=0)
  greetUser(name=@ "newer", weight=0)
]])
    end)

    it("cuts a long queue short, or follows it from chunk to chunk", function()
        build("capacity=2000", "gcc -DCROWD=1500")
        local commands = "-ex run" .. SHOW .. "-ex 'set print elements unlimited'" .. SHOW
        local short, whole = table.unpack(views_in(folder:run(GDB .. commands .. "stuck")))
        assert.matches("  hang%(id=199%)\n  and 1300 more %(set print elements%)\n$", short)
        local lines = { "Queued: 1500\n" }
        for id = 0, 1499 do
            table.insert(lines, ("  hang(id=%d)\n"):format(id))
        end
        assert.equal(table.concat(lines), whole:match("Queued.*"))
    end)

    it("shows ready tasks in order, beyond those that their ring has room for", function()
        build("capacity=2000 lanes=true", "gcc -DLANE_CROWD=1000")
        local commands = "-ex run -ex 'print pool->spill_length > 0' -ex 'set print elements 0'"
        local output = folder:run(GDB .. commands .. SHOW .. "stuck")
        assert.matches("\n$1 = 1\n", output, 1, true)
        local lines = { "Ready: 1000\n" }
        for id = 0, 999 do
            table.insert(lines, ("  hang(id=%d), lane @\n"):format(id))
        end
        assert.equal(table.concat(lines), views_in(output)[1]:match("Ready.*"))
    end)

    it("shows a worker that is idle or helps with a loop, and the last phases", function()
        folder:run([[
            generate "$CHECKOUT/tests/insight/specs/life.lua"
            gcc -g -pthread -D_GNU_SOURCE -I. "$CHECKOUT/tests/insight/life.c" life.c]])
        local commands = "-ex run" .. SHOW .. ("-ex continue" .. SHOW):rep(2)
        local looping, ending, ended =
            table.unpack(views_in(folder:run(GDB .. commands .. "a.out")))
        assert.matches("  life%-[12] %(thread N%): idle\n", looping)
        assert.matches("  life%-[12] %(thread N%): helps with a loop\n", looping)
        assert.matches("^life: in on_terminated, ", ending)
        assert.matches("^life: terminated, .*\nWorkers: 0\n$", ended)
    end)

    it("says what is wrong with an argument that it cannot show", function()
        build("queue=handoff", "gcc -DHANDOFF")
        folder:run(
            [[
            gcc -c app.c
            gcc -g -pthread -D_GNU_SOURCE -DHANDOFF -I. "$CHECKOUT/tests/insight/stuck.c" app.o]]
        )
        local output = folder:refusal(GDB .. [[-ex poolgen -ex 'poolgen pool' -ex 'poolgen 7' \
            -ex 'poolgen lost' -ex run -ex 'poolgen pool' a.out]])
        assert.matches("Usage: poolgen POOL\n", output, 1, true)
        assert.matches("poolgen: expected a pool, not (app_executor *) 0x0\n", output, 1, true)
        assert.matches("poolgen: expected a pool, not (int) 7\n", output, 1, true)
        assert.matches('poolgen: No symbol "lost"', output, 1, true)
        assert.matches("poolgen: no debug information; compile app.c with -g\n", output, 1, true)
    end)
end)
