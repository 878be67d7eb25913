-- From the top of the source tree: luarocks make gen/packaging/poolgen-dev-1.rockspec
rockspec_format = "3.0"
package = "poolgen"
version = "dev-1"
source = { url = "." }
description = {
    summary = "Generates typed C thread pools from short Lua specs",
    license = "MIT",
}
dependencies = { "lua >= 5.3" }
build = {
    type = "make",
    build_target = "bundle",
    build_variables = { LUA = "$(LUA)", CFLAGS = "$(CFLAGS)" },
    install_pass = false,
    install = { bin = { poolgen = "build/poolgen" } },
    copy_directories = { "docs", "specs" },
}
