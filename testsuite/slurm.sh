#!/usr/bin/env bash
# A Slurm cluster of this one machine, which ends with the test.

start_slurm() {
  [ "$(id -u)" = 0 ] || skip "only root can start Slurm"
  local port=$((20000 + $$ % 5000 * 2)) home
  home=$(mktemp -d) && chmod 755 "$home"
  export SLURM_CONF=$home/slurm.conf
  cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$home/munge.socket
SlurmUser=root
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=3
PartitionName=all Nodes=localhost Default=YES
END
  /usr/sbin/mungekey --create --keyfile="$home/key"
  /usr/sbin/munged --foreground --force --socket="$home/munge.socket" --key-file="$home/key" \
    --pid-file="$home/munged.pid" --seed-file="$home/seed" 2>/dev/null &
  daemons=($!)
  at_exit "kill \"\${daemons[@]}\"; wait; rm -rf '$home'"
  eventually test -S "$home/munge.socket"
  /usr/sbin/slurmctld -D >/dev/null 2>&1 &
  daemons+=($!)
  /usr/sbin/slurmd -D -N localhost >/dev/null 2>&1 &
  daemons+=($!)
  eventually sh -c 'sinfo -ho %t 2>/dev/null | grep -qx idle'
}
