//> Linux: the smaller of the affinity mask and the cgroup quota
//> The file formats are those of the kernel's admin-guide/cgroup-v2.rst and scheduler/sched-bwc.rst.

#ifdef POOL__LINUX
enum { POOL__PATH_SIZE = 4096 };

static FILE *pool__open_in_cgroup(const char *mount, const char *group, const char *name) {
    char path[POOL__PATH_SIZE];
    int length = snprintf(path, sizeof path, "/sys/fs/cgroup%s%s/%s", mount, group, name);
    return length < (int)sizeof path ? fopen(path, "re") : NULL;
}

/* The number in a column of a cgroup's file: not positive for "max", -1 or an unreadable file. */
static long long pool__cgroup_number(
    const char *mount, const char *group, const char *name, int column) {
    FILE *file = pool__open_in_cgroup(mount, group, name);
    if (!file)
        return 0;
    char text[64];
    long long number = 0;
    for (char *next = fgets(text, sizeof text, file); next && column >= 0; column--)
        number = strtoll(next, &next, 10);
    (void)fclose(file);
    return number;
}

/* A container may have its own group mounted as the root, while its path is still the host's. */
static const char *pool__below_mount(const char *mount, const char *group) {
    for (const char *tail = group; tail && *tail; tail = strchr(tail + 1, '/')) {
        FILE *folder = pool__open_in_cgroup(mount, tail, "");
        if (folder) {
            (void)fclose(folder);
            return tail;
        }
    }
    return group;
}

/* Lowers `cpus` to the tightest quota, rounded up, from the group to the root. */
static unsigned pool__within_quota(unsigned cpus, const char *mount, const char *path) {
    char group[POOL__PATH_SIZE];
    (void)snprintf(group, sizeof group, "%s", pool__below_mount(mount, path));
    bool v2 = *mount == '\0';
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        long long quota = pool__cgroup_number(mount, group, v2 ? "cpu.max" : "cpu.cfs_quota_us", 0);
        long long period = v2 ? pool__cgroup_number(mount, group, "cpu.max", 1)
                              : pool__cgroup_number(mount, group, "cpu.cfs_period_us", 0);
        if (quota > 0 && period > 0 && (quota - 1) / period < cpus)
            cpus = (unsigned)((quota - 1) / period + 1);
    }
    return cpus;
}

static unsigned pool__allowed_cpus(void) {
    unsigned long mask[1024 / sizeof(long)] = {0};
    syscall(SYS_sched_getaffinity, 0, sizeof mask, mask);
    long count = 0;
    for (size_t i = 0; i < sizeof mask / sizeof *mask; i++)
        for (unsigned long bits = mask[i]; bits; bits &= bits - 1)
            count++;
    if (count == 0)
        count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (unsigned)count : 1;
}

static unsigned pool__cpus(void) {
    unsigned cpus = pool__allowed_cpus();
    FILE *groups = fopen("/proc/self/cgroup", "re");
    if (!groups)
        return cpus;
    /* Each line is ID:CONTROLLERS:GROUP. Version 2 lists no controllers, and a group that starts
     * with "/.." lies outside what is mounted here. */
    char line[POOL__PATH_SIZE];
    while (fgets(line, sizeof line, groups)) {
        line[strcspn(line, "\n")] = '\0';
        char *colon = strchr(line, ':');
        char *group = colon ? strchr(colon + 1, ':') : NULL;
        if (!group || strcmp(group, ":/..") == 0 || strncmp(group, ":/../", 5) == 0)
            continue;
        *colon = *group = ',';
        const char *cpu = strstr(colon, ",cpu,");
        if (group == colon + 1) {
            cpus = pool__within_quota(cpus, "", group + 1);
        } else if (cpu && cpu < group) {
            cpus = pool__within_quota(cpus, "/cpu", group + 1);
            cpus = pool__within_quota(cpus, "/cpu,cpuacct", group + 1);
        }
    }
    (void)fclose(groups);
    return cpus;
}
#endif /* POOL__LINUX */
