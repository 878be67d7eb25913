-- Names that belong to C, C++ or the C library.

local spelling = require("spelling")

local reserved = {}

---Of C through C23 and of C++ through C++20, since the header is read by both.
reserved.KEYWORDS = spelling.set([[
    _Alignas _Alignof _Atomic _BitInt _Bool _Complex _Generic _Imaginary _Noreturn _Pragma
    _Static_assert _Thread_local alignas alignof and and_eq asm auto bitand bitor bool break case
    catch char char8_t char16_t char32_t class co_await co_return co_yield compl concept const
    const_cast consteval constexpr constinit continue decltype default delete do double dynamic_cast
    else enum explicit export extern false float for friend goto if inline int long mutable
    namespace new noexcept not not_eq nullptr operator or or_eq private protected public register
    reinterpret_cast requires restrict return short signed sizeof static static_assert static_cast
    struct switch template this thread_local throw true try typedef typeid typename typeof
    typeof_unqual union unsigned using virtual void volatile wchar_t while xor xor_eq
]])

---Macros of the compiler, or of headers that the output includes, that look like ordinary names.
reserved.MACROS = spelling.set([[
    EOF NULL errno linux offsetof sa_handler sa_sigaction si_addr si_fd si_int si_pid si_ptr
    si_status si_uid si_value st_atime st_ctime st_mtime unix
]])

---Types that a prototype may use with no `include`.
reserved.TYPES = spelling.set([[
    size_t ptrdiff_t wchar_t max_align_t intptr_t uintptr_t intmax_t uintmax_t
]])
for _, family in ipairs({ "int", "uint", "int_least", "uint_least", "int_fast", "uint_fast" }) do
    for _, bits in ipairs({ 8, 16, 32, 64 }) do
        reserved.TYPES[family .. bits .. "_t"] = true
    end
end

---Pool names that would give a name of the C library, and one such name. Those in capitals
---stand for any case, as the prefix of a constant is always in capitals.
reserved.PREFIXES = {
    IFF = "IFF_RUNNING",
    MAP = "MAP_FAILED",
    SEM = "SEM_FAILED",
    aio = "aio_cancel",
    argp = "argp_state",
    argz = "argz_create",
    cnd = "cnd_destroy",
    envz = "envz_get",
    epoll = "epoll_create",
    gai = "gai_cancel",
    memfd = "memfd_create",
    mtx = "mtx_destroy",
    pkey = "pkey_get",
    posix_spawn_file_actions = "posix_spawn_file_actions_destroy",
    posix_spawnattr = "posix_spawnattr_destroy",
    pthread = "pthread_create",
    res = "res_state",
    thrd = "thrd_create",
    timer = "timer_create",
    timerfd = "timerfd_create",
    timespec = "timespec_get",
    tss = "tss_create",
}
for object in
    ("attr barrier barrierattr cond condattr mutex mutexattr rwlock rwlockattr spin"):gmatch("%S+")
do
    reserved.PREFIXES["pthread_" .. object] = "pthread_" .. object .. "_destroy"
end
reserved.PREFIXES.pthread_key = "pthread_key_create"

---Functions of the C library whose names people might pick for their own, and their types.
local FUNCTIONS = {
    abort = "void(void)",
    accept = "int(int, struct sockaddr *, socklen_t *)",
    access = "int(const char *, int)",
    alarm = "unsigned int(unsigned int)",
    basename = "char *(const char *)",
    bind = "int(int, const struct sockaddr *, socklen_t)",
    clock = "clock_t(void)",
    clone = "int(int (*)(void *), void *, int, void *, ...)",
    close = "int(int)",
    connect = "int(int, const struct sockaddr *, socklen_t)",
    crypt = "char *(const char *, const char *)",
    daemon = "int(int, int)",
    div = "div_t(int, int)",
    dup = "int(int)",
    exit = "void(int)",
    free = "void(void *)",
    getline = "ssize_t(char **, size_t *, FILE *)",
    index = "char *(const char *, int)",
    kill = "int(pid_t, int)",
    link = "int(const char *, const char *)",
    listen = "int(int, int)",
    log = "double(double)",
    nice = "int(int)",
    open = "int(const char *, int, ...)",
    pause = "int(void)",
    pipe = "int(int *)",
    poll = "int(struct pollfd *, nfds_t, int)",
    raise = "int(int)",
    random = "long(void)",
    read = "ssize_t(int, void *, size_t)",
    recv = "ssize_t(int, void *, size_t, int)",
    remove = "int(const char *)",
    rename = "int(const char *, const char *)",
    revoke = "int(const char *)",
    rewind = "void(FILE *)",
    round = "double(double)",
    select = "int(int, fd_set *, fd_set *, fd_set *, struct timeval *)",
    send = "ssize_t(int, const void *, size_t, int)",
    shutdown = "int(int, int)",
    signal = "sighandler_t(int, sighandler_t)",
    sleep = "unsigned int(unsigned int)",
    sync = "void(void)",
    system = "int(const char *)",
    time = "time_t(time_t *)",
    truncate = "int(const char *, off_t)",
    unlink = "int(const char *)",
    wait = "pid_t(int *)",
    write = "ssize_t(int, const void *, size_t)",
}

---One spelling for a function's type, whether it is from a manual page or from glibc's headers.
---@param signature string
---@return string
local function plain(signature)
    return (
        signature
            :gsub("__CONST_SOCKADDR_ARG", "const struct sockaddr *")
            :gsub("__SOCKADDR_ARG", "struct sockaddr *")
            :gsub("%f[%w_]__", "")
            :gsub("(long) int%f[^%w_]", "%1")
            :gsub("(unsigned) int%f[^%w_]", "%1")
    )
end

---@param name string
---@param signature string
---@return string? # the type that the C library has for this function, if it is another
function reserved.other_type(name, signature)
    local theirs = FUNCTIONS[name]
    return theirs and plain(theirs) ~= plain(signature) and theirs or nil
end

---Those that serve as a drop function as they are, though their types differ from a task's.
reserved.DROPS = spelling.set("close fclose free")

---Those that someone might name for `allocate` or `deallocate`, whose types they do not have.
reserved.ALLOCATORS = spelling.set("aligned_alloc calloc free malloc posix_memalign realloc")

---System headers that the output itself needs, and that NAME.h would hide from the include path.
reserved.NEEDED_HEADERS = spelling.set([[
    alloca endian errno fcntl features limits pthread sched signal stdatomic stdbool stddef stdint
    stdarg stdio stdlib string strings time unistd
]])

---Those that only the rest of the program might need.
reserved.OTHER_HEADERS = spelling.set([[
    assert complex ctype dirent dlfcn fenv inttypes locale malloc math netdb poll semaphore setjmp
    syslog threads wchar wctype
]])

return reserved
