from tests.servers import environment, manage


def test_a_command_outlives_a_terminal_that_cannot_show_its_output(tmp_path):
    done = manage(environment(tmp_path, PYTHONIOENCODING="ascii"), "shell", "-v0", "-c", "print('Shar\\xe8ne')")
    assert (done.returncode, done.stdout) == (0, "Shar?ne\n")
