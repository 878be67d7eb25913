-- The libraries that poolgen is compared with.

---@class Peer
---@field name string as in PEERS
---@field label string
---@field program string what bench/build.mk builds, under $BUILD/bench
---@field command string takes a workload's name
---@field workloads string
---@field packages string Debian's

local JAVA = "java -XX:+UseParallelGC -Xms512m -Xmx512m -Xmn256m -XX:+AlwaysPreTouch"
    .. ' -cp "$BUILD/bench/jdk" Bench'

local LOOPS = " loop skewed loop-trickle loop-grain"

local peers = {
    {
        name = "plain",
        label = "Plain pool",
        program = "plain",
        command = '"$BUILD/bench/plain"',
        workloads = "spawn spawn4 bounded serial roundtrip trickle memory crowd crowd-bounded"
            .. " grain fast-and-slow batch-alone batch-beside polled burst stream group"
            .. " compress cholesky heat"
            .. LOOPS,
        packages = "g++ zlib1g-dev",
    },
    {
        name = "jdk",
        label = "JDK",
        program = "jdk/Bench.class",
        command = JAVA .. " jdk",
        workloads = "spawn spawn4 bounded serial roundtrip cached fib timers lateness trickle"
            .. " memory crowd crowd-bounded group grain",
        packages = "default-jdk-headless",
    },
    {
        name = "jdk-fj",
        label = "JDK ForkJoin",
        program = "jdk/Bench.class",
        command = JAVA .. " jdk-fj",
        workloads = "spawn spawn4 serial roundtrip trickle memory grain",
        packages = "default-jdk-headless",
    },
    {
        name = "glib",
        label = "GLib",
        program = "glib",
        command = '"$BUILD/bench/glib"',
        workloads = "spawn spawn4 serial roundtrip cached trickle memory crowd grain",
        packages = "pkg-config libglib2.0-dev",
    },
    {
        name = "tbb",
        label = "oneTBB",
        program = "tbb",
        command = '"$BUILD/bench/tbb"',
        workloads = "spawn spawn4 roundtrip fib trickle memory crowd grain stream graph"
            .. " compress cholesky heat"
            .. LOOPS,
        packages = "libtbb-dev zlib1g-dev",
    },
    {
        name = "taskflow",
        label = "Taskflow",
        program = "taskflow",
        command = '"$BUILD/bench/taskflow"',
        workloads = "fib graph cholesky heat" .. LOOPS,
        packages = "g++, and micromamba for `make deps bench` to fetch Taskflow 4",
    },
    {
        name = "rayon",
        label = "rayon",
        program = "rayon",
        command = '"$BUILD/bench/rayon"',
        workloads = "spawn spawn4 serial roundtrip fib trickle memory grain",
        packages = "cargo librust-rayon-dev librust-libc-dev",
    },
    {
        name = "openmp",
        label = "OpenMP",
        program = "openmp",
        command = '"$BUILD/bench/openmp"',
        workloads = "graph cholesky heat" .. LOOPS,
        packages = "g++",
    },
    {
        name = "pthreadpool",
        label = "pthreadpool",
        program = "pthreadpool",
        command = '"$BUILD/bench/pthreadpool"',
        workloads = LOOPS,
        packages = "libpthreadpool-dev",
    },
    {
        name = "htslib",
        label = "htslib",
        program = "htslib",
        command = '"$BUILD/bench/htslib"',
        workloads = "stream compress",
        packages = "libhts3 zlib1g-dev",
    },
    {
        name = "asio",
        label = "Asio",
        program = "asio",
        command = '"$BUILD/bench/asio"',
        workloads = "keyed",
        packages = "libasio-dev",
    },
}

---@param label string
---@return Peer?
function peers.labelled(label)
    for _, peer in ipairs(peers) do
        if peer.label == label then
            return peer
        end
    end
end

return peers
