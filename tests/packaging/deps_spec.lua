-- `make deps` on a made-up machine: PATH holds a few real tools, and stand-ins that keep a log.

local Folder = require("folder")

describe("on a machine with no Lua and no compiler", function()
    local folder

    local function stand_in(name, script)
        folder:write("bin/" .. name, "#!/bin/sh\n" .. script .. "\n")
        folder:run("chmod +x bin/" .. name)
    end

    local function make(goals)
        return 'unset LUA CC; export HOME=$PWD PATH=$PWD/bin; make -j8 -C "$CHECKOUT" ' .. goals
    end

    local function installed()
        return folder:run("sed -n 's/^apt-get install.*recommends //p' log")
    end

    before_each(function()
        folder = Folder.new()
        folder:run("mkdir bin; : >log; ln -s $(which make sh sort env cp) bin")
        stand_in("id", "echo 0")
        stand_in("lua.deb", 'echo "lua $*" >>"$HOME/log"')
        stand_in(
            "apt-get",
            [[
            echo "apt-get $*" >>"$HOME/log"
            case $* in *lua5.4*) cp "$HOME/bin/lua.deb" "$HOME/bin/lua5.4" ;; esac]]
        )
    end)
    after_each(function()
        folder:remove()
    end)

    it("make gen installs nothing, and says what to install", function()
        assert.matches("apt-get install lua5.4", folder:refusal(make("gen")), 1, true)
        assert.equal("", folder:read("log"))
    end)

    it("make deps gen installs Lua and then generates, in either order of goals", function()
        folder:run(make("gen deps"))
        assert.equal("lua5.4\n", installed())
        assert.matches("^apt%-get update.*\nlua gen/poolgen [^\n]*\n$", folder:read("log"))
    end)

    it("make deps installs Lua and a compiler", function()
        folder:run(make("deps"))
        assert.equal("gcc libc6-dev lua5.4\n", installed())
    end)

    it("make deps does nothing once they are there", function()
        stand_in("lua", ":")
        stand_in("cc", ":")
        folder:run(make("deps"))
        assert.equal("", folder:read("log"))
    end)

    it("make deps stops if the installation fails", function()
        stand_in("apt-get", "exit 100")
        assert.not_matches("needs Lua", folder:refusal(make("--keep-going deps gen")))
    end)

    it("make deps uses sudo unless it is root", function()
        stand_in("id", "echo 1000")
        assert.matches("as root: apt-get install gcc", folder:refusal(make("deps")), 1, true)
        stand_in("sudo", 'echo sudo >>"$HOME/log"; "$@"')
        folder:run(make("deps"))
        assert.matches("sudo\napt-get install", folder:read("log"), 1, true)
    end)

    it("make deps tells someone on a Mac what to install, and what needs Linux", function()
        stand_in("uname", "echo Darwin")
        local advice = folder:refusal(make("deps conformance"))
        assert.matches(
            "xcode-select --install\n    brew install cmocka pkgconf lua\n",
            advice,
            1,
            true
        )
        assert.matches("'test' needs Linux", folder:refusal(make("deps test")), 1, true)
        assert.equal("", folder:read("log"))
    end)

    it("make finds a Lua that is only called lua5.5", function()
        folder:run("cp bin/lua.deb bin/lua5.5; " .. make("gen"))
        assert.matches("\nlua gen/poolgen ", folder:read("log"), 1, true)
    end)

    it("make deps names the packages where there is no apt-get", function()
        folder:run("rm bin/apt-get")
        assert.matches("equivalent of: gcc libc6-dev lua5.4", folder:refusal(make("deps")), 1, true)
    end)
end)
