local Folder = require("folder")
local front = require("front")

local contains = front.contains

describe("the command", function()
    local folder

    before_each(function()
        folder = Folder.new()
        folder:write("p.lua", "capacity = 8\n")
    end)

    after_each(function()
        folder:remove()
    end)

    local function exits(status, command)
        local output = folder:run("(" .. command .. ') && echo 0 || echo "$?"')
        assert.equal(status, tonumber(output:match("(%d+)\n$")), output)
        return (output:gsub("%d+\n$", ""))
    end

    -- Replacing a file changes its inode, even within one tick of the clock.
    local function snapshot()
        return folder:run("find . -type f -printf '%p %i %s %T@\\n' | sort")
    end

    local function fails_untouched(command)
        local before = snapshot()
        local output = exits(1, command)
        assert.equal(before, snapshot())
        return output
    end

    it("writes two files here, silently", function()
        assert.equal("", exits(0, "generate p.lua"))
        assert.same({ "p.c", "p.h", "p.lua" }, folder:lines("ls -A"))
    end)

    it("runs through a chain of links, from a folder with an odd name", function()
        folder:run([[
            mkdir "it's é" bin && ln -s "$CHECKOUT/gen/poolgen" "it's é/first"
            ln -s "../it's é/first" bin/poolgen && $LUA bin/poolgen -o a p.lua
            $LUA "it's é/first" -o b p.lua && cmp a/p.c b/p.c]])
    end)

    it("takes paths as text, and keeps them out of the output", function()
        local odd = Folder.quote([[-é "a" 'b' $(touch c) */]])
        folder:run(("mkdir ./%s && cp p.lua ./%s"):format(odd, odd))
        folder:run(("generate -o %s/new/deep -- %s/p.lua && generate p.lua"):format(odd, odd))
        folder:run(("cmp p.h ./%s/new/deep/p.h && cmp p.c ./%s/new/deep/p.c"):format(odd, odd))
        folder:run("test ! -e c")
    end)

    it("replaces only the files that change", function()
        folder:run("cp p.lua q.lua && generate --depfile p.d p.lua q.lua")
        local before = snapshot()
        folder:run("generate --depfile p.d p.lua q.lua")
        assert.equal(before, snapshot())
        folder:write("q.lua", "capacity = 9\n")
        folder:run("generate --depfile p.d p.lua q.lua")
        assert.equal(before:match("p%.c.*p%.lua"), snapshot():match("p%.c.*p%.lua"))
        assert.not_equal(before:match("q%.c[^\n]*"), snapshot():match("q%.c[^\n]*"))
    end)

    it("can run many times at once", function()
        folder:run([[
            for i in 1 2 3 4 5 6; do generate -o out p.lua & jobs="$jobs $!"; done
            for job in $jobs; do wait $job; done]])
        assert.same({ "p.c", "p.h" }, folder:lines("generate --check -o out p.lua && ls -A out"))
    end)

    it("reports every bad spec, and then writes none", function()
        folder:write("q.lua", "capacity = 0\n")
        assert.matches(
            "^q.lua:1: error: [^\n]*\nr.lua: error: cannot read the spec: No such file[^\n]*\n$",
            fails_untouched("generate -o out p.lua q.lua r.lua")
        )
        folder:run("test ! -e out")
    end)

    it("refuses a folder, and a spec without end", function()
        contains(fails_untouched("generate ."), "Is a directory")
        contains(fails_untouched("yes | generate /dev/stdin"), "at most 1 MiB")
    end)

    it("refuses two specs with one name", function()
        folder:write("q.lua", 'capacity = 8\nname = "P"\n')
        assert.matches("^q.lua:2: error: .*taken by p.lua", fails_untouched("generate p.lua q.lua"))
    end)

    it("never replaces a file that it did not write", function()
        for _, name in ipairs({ "p.h", "p.c", "p.d" }) do
            folder:write(name, "int mine;\n")
            contains(
                fails_untouched("generate --depfile p.d p.lua"),
                name .. " was not written by poolgen"
            )
            folder:run("rm " .. name)
        end
        contains(fails_untouched("generate --depfile p.lua p.lua"), "not written by poolgen")
    end)

    it("leaves the old output whole when the disk fills", function()
        folder:run("generate p.lua")
        folder:write("p.lua", 'capacity = 9 task "void f(void)"\n')
        -- Room for the header but not for the source.
        local blocks = folder:run("echo $(($(wc -c <p.h) / 512 + 2))")
        local output = fails_untouched("trap '' XFSZ; ulimit -f " .. blocks .. "generate p.lua")
        assert.equal("poolgen: error: cannot write p.c: File too large\n", output)
    end)

    it("says in one line that a folder cannot be written", function()
        folder:run("mkdir -m 555 locked")
        local as_user = folder:run("id -u") == "0\n" and "setpriv --bounding-set=-dac_override"
            or ""
        for _, out in ipairs({ "locked", "locked/new" }) do
            assert.equal(
                ("poolgen: error: cannot write %s/p.h: Permission denied\n"):format(out),
                fails_untouched(
                    ('%s $LUA "$CHECKOUT/gen/poolgen" -o %s p.lua'):format(as_user, out)
                )
            )
        end
        assert.equal(
            "poolgen: error: cannot write p.lua/p.h: Not a directory\n",
            fails_untouched("generate -o p.lua p.lua")
        )
    end)

    it("--check tells stale output from fresh, and writes nothing", function()
        contains(fails_untouched("generate --check -o out p.lua"), "out/p.h is stale")
        assert.equal("", exits(0, "generate -o out/ p.lua && generate --check -o out p.lua"))
        folder:run("echo >>out/p.c")
        assert.matches(
            "^[^\n]*out/p.c is stale[^\n]*\n$",
            fails_untouched("generate --check -o out p.lua")
        )
    end)

    it("takes output with CRLF line ends as fresh, and leaves it alone", function()
        folder:run("generate p.lua && sed -i 's/$/\\r/' p.h p.c")
        local before = snapshot()
        assert.equal("", exits(0, "generate --check p.lua && generate p.lua"))
        assert.equal(before, snapshot())
        contains(fails_untouched("generate --check -D capacity=9 p.lua"), "p.c is stale")
    end)

    it("says in one line that a spec is past a limit of Lua's parser", function()
        folder:write("p.lua", ("do local capacity = 1 end\n"):rep(40000))
        assert.matches("^p.lua:%d+: error: [^\\\n]*\n$", fails_untouched("generate p.lua"))
    end)

    it("says what to copy, if the script alone was copied", function()
        contains(exits(1, 'cp "$CHECKOUT/gen/poolgen" . && $LUA poolgen p.lua'), "make bundle")
    end)

    it("--strict makes a warning fail", function()
        folder:write("p.lua", 'capacity = 8\nkeep_alive = "1s"\n')
        contains(fails_untouched("generate --strict p.lua"), "p.lua:2: warning:")
        contains(exits(0, "generate p.lua && test -f p.c"), "p.lua:2: warning:")
    end)

    it("-D gives what the same setting in the spec would", function()
        folder:write("p.lua", 'core_size = 1 max_size = core_size * 2 capacity = 0 spin = "1us"')
        folder:write("q.lua", 'name = "q" core_size = 3 max_size = 6 capacity = 9 prestart = true')
        folder:run([[
            generate -D name=q -DcorePoolSize=3 -D capacity=7 -D capacity=9 -D prestart=true \
                -D spin= p.lua
            generate --check q.lua]])
    end)

    it("-D is named in its own errors", function()
        contains(fails_untouched("generate -D capacity=0 p.lua"), "p.lua: error: -D capacity=0: ")
        contains(fails_untouched("generate -D capacty=1 p.lua"), "did you mean capacity?")
    end)

    it("--depfile tells Make when to run it again", function()
        folder:write("Makefile", "-include deps/p.d\n%.c:\n\t@echo again\n")
        folder:run(
            [[mv p.lua 'a #$ b.lua' && generate -D name=p -o 'o t' --depfile=deps/p.d a*.lua]]
        )
        assert.equal("", folder:run("touch -d tomorrow o*/p.c && make -s 'o t/p.c' 2>/dev/null"))
        assert.equal("again\n", folder:run("touch -d yesterday o*/p.c && make -s 'o t/p.c'"))
        folder:run("generate -D name=q -o 'o t' --depfile deps/p.d a*.lua")
        contains(folder:read("deps/p.d"), "/templates/header.h ")
        contains(folder:read("deps/p.d"), "/gen/emit/render.lua:\n")
    end)

    it("--depfile serves Make whatever is in a path, and warns where Ninja would fail", function()
        folder:write("Makefile", "include p.d\nall: . $(SOURCE) ; @:\n%.c: ; @echo again\n")
        for _, odd in ipairs({ "a=b", "a;b", "a&b", "a%b", "a|b" }) do
            local function run(command)
                return folder:run(("odd=%s; %s"):format(Folder.quote(odd), command))
            end
            local said = run([[
                mkdir $odd; cp p.lua $odd; cp -r "$CHECKOUT/gen" "$CHECKOUT/templates" $odd
                $LUA $odd/gen/poolgen -o $odd --depfile p.d $odd/p.lua
                $LUA $odd/gen/poolgen -o $odd --depfile p.d $odd/p.lua]])
            contains(said, "Ninja cannot read this depfile, for the " .. odd:sub(2, 2))
            local make = "make -rs all SOURCE=" .. Folder.quote(odd:gsub("|", "\\%0") .. "/p.c")
            assert.equal("", run(make), odd)
            for _, input in ipairs({ "p.lua", "gen/spec/keys.lua", "templates/header.h" }) do
                local edit = ("touch -d yesterday $odd/p.c $(find $odd); touch $odd/%s; "):format(
                    input
                )
                assert.equal("again\n", run(edit .. make), odd .. "/" .. input)
            end
        end
    end)

    -- The name of a spec, and the tool that cannot read it.
    for _, case in ipairs({
        { "a\\ b" },
        { "a\\\\ b" },
        { "a\\b" },
        { "a\\#b", "Ninja" },
        { "a\\:b", "Ninja" },
        { "a\\;b", "Ninja" },
        { "a\\|b", "Ninja" },
        { "a\\", "Ninja" },
        { "a\\=b", "Make" },
        { "a(b)", "Make" },
    }) do
        local odd, loser = table.unpack(case)
        it(("--depfile has %s in a form that Make reads, or warns"):format(odd), function()
            local spec = Folder.quote(odd)
            local said =
                folder:run(("mv p.lua %s; generate -D name=p --depfile p.d %s"):format(spec, spec))
            assert.equal(
                loser or "",
                (said:gsub("^poolgen: warning: (%a+) cannot read [^\n]*\n$", "%1"))
            )
            if loser ~= "Make" then
                folder:write("Makefile", "include p.d\n%.c: ; @echo again\n")
                assert.equal("", folder:run("make -rs p.c"))
                assert.equal(
                    "again\n",
                    folder:run("touch -d tomorrow " .. spec .. "; make -rs p.c 2>/dev/null")
                )
            end
        end)
    end

    it("--depfile refuses a path with a line end, which would start a rule", function()
        contains(
            fails_untouched("generate -o 'a\nb' --depfile p.d p.lua"),
            "no way to write the \\010"
        )
    end)

    describe("where the system acts as Windows does", function()
        local WINDOWS = [[
            package.config = "\\" .. package.config:sub(2)
            local rename, popen = os.rename, io.popen
            function os.rename(from, to)
                if io.open(to) or (os.getenv("IN_USE") and from:find("tmp$")) then
                    return nil, to .. ": File exists", 17
                end
                return rename(from, to)
            end
            function io.popen(command)
                local folder = assert(command:match('^mkdir "([^/"]*)" 2>&1$'), command)
                return popen(("mkdir -p '%s'"):format(folder:gsub("\\", "/")))
            end]]
        local POOLGEN = '$LUA -l windows "$CHECKOUT/gen/poolgen" '

        before_each(function()
            folder:write("windows.lua", WINDOWS)
        end)

        it("takes backslashes, makes folders and replaces files", function()
            folder:run(POOLGEN .. [[-o 'a b\c\' --depfile 'a b\p.d' '.\p.lua']])
            folder:run(POOLGEN .. [[-o 'a b\c' -D capacity=9 p.lua]])
            folder:run("generate --check -o 'a b/c' -D capacity=9 p.lua")
            assert.same({ "p.c", "p.h" }, folder:lines("ls -A 'a b/c'"))
            contains(folder:read("a b/p.d"), [[a\ b/c/p.c a\ b/c/p.h: ./p.lua ]])
        end)

        it("keeps the old file if the new one cannot take its place", function()
            folder:run("generate p.lua")
            contains(
                fails_untouched("IN_USE=1 " .. POOLGEN .. "-D capacity=9 p.lua"),
                "File exists"
            )
        end)

        it("does not let cmd expand a folder's name", function()
            contains(fails_untouched(POOLGEN .. "-o %PATH% p.lua"), "make the folder first")
        end)
    end)

    it("answers --help, --version and --explain on standard output alone", function()
        local before = snapshot()
        assert.matches("^Usage: poolgen", exits(0, "generate --help 2>/dev/null"))
        assert.matches("^poolgen %d+%.%d+%.%d+\n$", exits(0, "generate --version 2>/dev/null"))
        contains(
            exits(0, "generate --explain -D capacity=77 p.lua 2>/dev/null"),
            "fewer than 77 queued"
        )
        assert.equal(before, snapshot())
        contains(exits(1, "generate --explain p.lua >/dev/full"), "No space left")
    end)

    for _, case in ipairs({
        { "", "no spec given" },
        { "--chek p.lua", "did you mean --check?" },
        { "p.lua -o", "-o needs DIR" },
        { "-o '' p.lua", "-o needs DIR" },
        { "-D capacity p.lua", "KEY=VALUE" },
        { "--depfile p.h p.lua", "end it in .d" },
        { "--check --explain p.lua", "do not go together" },
        { "--check --depfile p.d p.lua", "takes no --depfile" },
    }) do
        it("exits 2 for: poolgen " .. case[1], function()
            contains(exits(2, "generate " .. case[1]), case[2])
        end)
    end
end)
