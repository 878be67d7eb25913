local Folder = require("folder")
local project = require("project")

local VERSION = dofile("gen/version.lua")
local UNPACK = (
    'make -C "$CHECKOUT" dist DIST="$PWD/dist.tar.gz"; tar xzf dist.tar.gz; '
    .. "mv poolgen-%s source"
):format(VERSION)

describe("poolgen", function()
    local folder
    before_each(function()
        folder = Folder.new()
    end)
    after_each(function()
        folder:remove()
    end)

    local function works_without_its_source(poolgen)
        folder:run("rm -rf source")
        assert.matches(VERSION, folder:run(poolgen .. " --version"), 1, true)
        project.write(folder, "app")
        folder:run(poolgen .. " -o app app/squares.lua; cc -pthread -o app/app app/*.c")
        assert.equal(project.OUTPUT, folder:run("app/app"))
    end

    it("installs from the tarball, into a path with spaces, quotes and accents", function()
        folder:run(UNPACK .. [[; make -C source install PREFIX="$PWD/Zoë's tools"]])
        works_without_its_source([["./Zoë's tools/bin/poolgen"]])
    end)

    it("installs from a git URL, leaving the clone untouched", function()
        folder:run([[
            git clone --quiet "file://$CHECKOUT" source
            HOME=$PWD make -C source install 'PREFIX=~/.local']])
        assert.equal("", folder:run("git -C source status --short --ignored"))
        works_without_its_source(".local/bin/poolgen")
    end)

    it("installs with luarocks make", function()
        folder:run(
            UNPACK
                .. [[; cd source
            luarocks --lua-version=5.3 --tree=../rocks make gen/packaging/poolgen-dev-1.rockspec]]
        )
        works_without_its_source("rocks/bin/poolgen")
    end)

    it("can be vendored as one file, which writes the same bytes as the checkout", function()
        folder:run([[
            make -C "$CHECKOUT" bundle BUILD="$PWD/source"
            mv source/poolgen vendored
            set -- "$CHECKOUT"/specs/*.lua "$CHECKOUT"/tests/output/specs/*.lua
            generate -o expected "$@"
            lua5.3 vendored -o actual "$@"
            diff --recursive expected actual]])
        works_without_its_source("lua5.4 vendored")
    end)

    it("names only files that exist in a depfile, once installed", function()
        project.write(folder, ".")
        folder:run([[
            make -C "$CHECKOUT" install PREFIX="$PWD"
            bin/poolgen --depfile squares.d squares.lua]])
        local prerequisites = folder:read("squares.d"):gsub("\\\n", ""):match(":([^\n]*)")
        assert.matches("squares.lua", folder:run("ls " .. prerequisites), 1, true)
    end)

    it("stages under DESTDIR, readable by all, and uninstalls only its own files", function()
        local make = 'make -C "$CHECKOUT" DESTDIR="$PWD/the stage" PREFIX=/opt/tools '
        folder:run("umask 077; " .. make .. "install")
        assert.equal("", folder:run("find 'the stage' ! -perm -044"))
        folder:run([[
            for helper in $(cd "$CHECKOUT"; find gen -name spec.d.lua -o -name '*.py'); do
                cmp "$CHECKOUT/$helper" "the stage/opt/tools/share/poolgen/${helper##*/}"
            done]])
        assert.equal("", folder:run("! grep --recursive --files-with-matches 'the stage' ."))
        works_without_its_source("'the stage/opt/tools/bin/poolgen'")

        folder:run("touch 'the stage/opt/tools/bin/other'; " .. make .. "uninstall")
        assert.same(
            { ".", "./bin", "./bin/other", "./share" },
            folder:lines("cd 'the stage/opt/tools'; find . | sort")
        )
    end)

    it("generates anyone's specs through make gen", function()
        project.write(folder, ".")
        folder:run(
            [[
            cp squares.lua cubes.lua
            make -C "$CHECKOUT" gen SPECS="$PWD/squares.lua $PWD/cubes.lua" OUT="$PWD/my pools"]]
        )
        assert.same({ "cubes.c", "cubes.h", "squares.c", "squares.h" }, folder:lines("ls my*"))
    end)
end)
