#pragma once

#include "tests/support/Measured.h"

#include <QDir>
#include <QProcess>
#include <QTemporaryDir>

namespace scalewright::testing {

/// A folder in which a real shell runs the acceptance commands against made-up programs. Each program refuses what the
/// real one could not work with, and otherwise prints a made-up file that the test has given it.
class MockCluster {
public:
    MockCluster() {
        for (const char* folder : {"bin", "given", "work"}) {
            QDir(m_root.path()).mkpath(folder);
        }
        addProgram("bin/srun", R"sh(
            tasks=1
            while :; do
                case $1 in
                -N) NODES=$2; shift;;
                -J) name=$2; shift;;
                --ntasks-per-node=*) tasks=${1#*=};;
                --nodelist=*) SLURM_STEP_NODELIST=${1#*=}; printf '%s\n' "${1#*=}" >> ../nodelists;;
                --gpus-per-node=8) GPUS=8;;
                --mpi=pmix) MPI=1;;
                --label) label=1;;
                --exclusive | --overlap | --immediate=* | --jobid=* | -K) ;;
                -*) exit 1;;
                *) break;;
                esac
                shift
            done
            [ "$GPUS" ] || exit 1
            export NODES MPI SLURM_STEP_NODELIST
            [ "$name" ] && echo "$$|$name|$NODES|$(cat ../given/elapsed-$NODES)|COMPLETED" >> ../accounts
            [ $tasks = 1 ] || exec "$@"
            for task in $(seq 0 $((NODES - 1))); do
                if [ "$label" ]; then "$@" | sed "s/^/$task: /"; else SLURM_PROCID=$task "$@" || exit 1; fi
            done)sh");
        addProgram("bin/sinfo", "cat ../given/sinfo");
        addProgram("bin/scontrol", R"(printf '%s\n' "$3")");
        addProgram("bin/sacct", "echo 'JobID|JobName|NNodes|Elapsed|State'; cat ../accounts");
        addProgram("bin/sleep", "");
        addProgram("bin/make", R"([ "$3" = MPI=1 ] && mkdir -p $2/build && cp ../bin/built $2/build/all_reduce_perf)");
        addProgram("bin/built", R"sh([ "$MPI" ] || exit 1
            if [ $NODES = 1 ]; then host=$(printf %s "$SLURM_STEP_NODELIST" | cksum | cut -d' ' -f1); fi
            sed "s/ host0 / host0$host /" ../given/all-reduce-$NODES)sh");
        addProgram("bin/ib_write_bw", R"sh(case $5 in --use_cuda=[0-7] | --use_rocm=[0-7]) ;; *) exit 1;; esac
            [ $# = $((5 + SLURM_PROCID)) ] && cat ../given/$4)sh");
        addProgram("bin/JOB", "cat ../given/job-$NODES");
        addProgram("bin/EVALUATION", "");
        addProgram("bin/vllm", R"(for last; do :; done; cat ../given/load > $last; echo "$last" >> $last)");
        for (const char* program : {"nvbandwidth", "TransferBench", "nvidia-smi", "amd-smi"}) {
            addProgram(QString("bin/") + program, QByteArray("cat ../given/") + program);
        }
    }

    void give(const std::string& name, const QByteArray& text) const {
        writeFile(m_root.filePath("given/" + QString::fromStdString(name)), text);
    }

    /// What it wrote to standard error, and its exit status if that is not zero.
    std::string run(const std::string& command) const {
        QProcess shell;
        QProcessEnvironment environment;
        environment.insert("PATH", m_root.filePath("bin") + ":/usr/bin:/bin");
        shell.setProcessEnvironment(environment);
        shell.setWorkingDirectory(m_root.filePath("work"));
        shell.start("/bin/sh", {"-c", QString::fromStdString(command)});
        shell.waitForFinished(-1);
        return shell.readAllStandardError().toStdString() +
               (shell.exitCode() == 0 ? "" : fmt::format("status {} of {}", shell.exitCode(), command));
    }

    /// The files that the commands have left since the last call, by name.
    std::map<QString, QByteArray> takeFiles() const {
        std::map<QString, QByteArray> files;
        for (const QFileInfo& file : QDir(m_root.filePath("work")).entryInfoList(QDir::Files)) {
            files[file.fileName()] = readFile(file.filePath());
            QFile::remove(file.filePath());
        }
        return files;
    }

    /// What srun was given as its list of nodes, a line for each time.
    QByteArray nodeLists() const { return readFile(m_root.filePath("nodelists")); }

private:
    void addProgram(const QString& path, const QByteArray& script) const {
        writeFile(m_root.filePath(path), "#!/bin/sh\n" + script + "\n");
        QFile::setPermissions(m_root.filePath(path), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    }

    QTemporaryDir m_root;
};

} // namespace scalewright::testing
