//> Platform: how many CPUs the calling thread may keep busy. Provides pool__cpus.
//> The file formats are those of the kernel's admin-guide/cgroup-v2.rst and scheduler/sched-bwc.rst.

static unsigned pool__online_cpus(void) {
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (unsigned)online : 1;
}

#if defined(__linux__) && !defined(POOLGEN_PORTABLE)

/* The number in a column of a cgroup's file: not positive for "max", -1 or an unreadable file. */
static long long pool__cgroup_number(
    const char *mount, const char *group, const char *name, int column) {
    char text[PATH_MAX];
    int length = snprintf(text, sizeof text, "%s%s/%s", mount, group, name);
    FILE *file = length < (int)sizeof text ? fopen(text, "re") : NULL;
    if (!file)
        return 0;
    long long number = 0;
    for (char *next = fgets(text, sizeof text, file); next && column >= 0; column--)
        number = strtoll(next, &next, 10);
    (void)fclose(file);
    return number;
}

/* Lowers `cpus` to the tightest quota, rounded up, from `group` to the root. Missing levels are
 * passed over, because a container may have its own group mounted as the root. */
static unsigned pool__within_quota(unsigned cpus, char *group, bool v2) {
    const char *mount = v2 ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu";
    for (char *end = group + strcspn(group, "\n"); end; end = strrchr(group, '/')) {
        *end = '\0';
        long long quota = pool__cgroup_number(mount, group, v2 ? "cpu.max" : "cpu.cfs_quota_us", 0);
        long long period = v2 ? pool__cgroup_number(mount, group, "cpu.max", 1)
                              : pool__cgroup_number(mount, group, "cpu.cfs_period_us", 0);
        if (quota > 0 && period > 0 && (quota - 1) / period < cpus)
            cpus = (unsigned)((quota - 1) / period + 1);
    }
    return cpus;
}

/* The smaller of the affinity mask and the cgroup quota; at least 1. */
static unsigned pool__cpus(void) {
    cpu_set_t mask[8]; /* One holds 1,024 CPUs, and a larger kernel refuses a short mask. */
    unsigned cpus = sched_getaffinity(0, sizeof mask, mask) == 0
        ? (unsigned)CPU_COUNT_S(sizeof mask, mask)
        : pool__online_cpus();
    FILE *groups = fopen("/proc/self/cgroup", "re");
    if (!groups)
        return cpus;
    /* Each line is ID:CONTROLLERS:GROUP. Version 2 lists no controllers, and a group that starts
     * with "/../" lies outside what is mounted here. */
    char line[PATH_MAX];
    while (fgets(line, sizeof line, groups)) {
        char *colon = strchr(line, ':');
        char *group = colon ? strchr(colon + 1, ':') : NULL;
        if (!group || strncmp(group, ":/../", 5) == 0)
            continue;
        *colon = *group = ',';
        const char *cpu = strstr(colon, ",cpu,");
        bool v2 = group == colon + 1;
        if (v2 || (cpu && cpu < group))
            cpus = pool__within_quota(cpus, group + 1, v2);
    }
    (void)fclose(groups);
    return cpus;
}

#else

static unsigned pool__cpus(void) {
    return pool__online_cpus();
}

#endif
