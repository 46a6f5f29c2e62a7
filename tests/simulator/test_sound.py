import time
from types import SimpleNamespace

import pygame
import pytest

from dotcade.checkup import suite
from hal.buzzer import HIGHEST_HZ, LOWEST_HZ
from simulator import speaker as speaker_module
from simulator.speaker import NoSoundError, Speaker
from simulator.tone import PER_MS, SquareWave
from tests import sounds

MELODY = [880, 880, 1319, 0, 0, 1760, 1760, 1760, 988, *[0] * 15]


@pytest.mark.parametrize("hertz", [LOWEST_HZ, 55, 440, 1319, 4186, HIGHEST_HZ])
def test_the_pitch_is_true_across_frames(hertz):
    wave = SquareWave()
    samples = [sample for _ in range(15) for sample in wave.render(hertz, 20)]
    assert sounds.pitch(samples) == pytest.approx(hertz, rel=0.001)


def test_the_wave_is_square():
    samples = SquareWave().render(440, 110)[10 * PER_MS :]
    peak = max(samples)
    assert samples.count(peak) / len(samples) == pytest.approx(0.48, abs=0.02)
    assert samples.count(-peak) / len(samples) == pytest.approx(0.48, abs=0.02)


def test_a_note_begins_and_ends_without_a_click():
    wave = SquareWave()
    note, after = wave.render(LOWEST_HZ, 10), wave.render(0, 20)
    assert abs(note[0]) < max(note) / 50
    assert abs(after[0] - note[-1]) < max(note) / 50
    assert not any(after[2 * PER_MS :])


@pytest.fixture
def rig(monkeypatch):
    """A speaker on a clock of our own, and the sounds that it has begun."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    rig = SimpleNamespace(now=100.0, speaker=Speaker(), phrases=[])
    monkeypatch.setattr(speaker_module, "time", SimpleNamespace(monotonic=lambda: rig.now))

    def frame(hertz, seconds=0.02):
        rig.speaker.tone(hertz)
        rig.speaker.advance(20)
        rig.now += seconds
        playing = [pygame.mixer.Channel(channel).get_sound() for channel in (0, 1)]
        rig.phrases += [sound for sound in playing if sound and sound not in rig.phrases]

    rig.frame = frame
    rig.heard = lambda: sounds.samples_of(b"".join(sound.get_raw() for sound in rig.phrases))
    yield rig
    rig.speaker.deinit()


def test_uneven_frames_give_even_notes(rig):
    for index, hertz in enumerate(MELODY):
        rig.frame(hertz, (0.045, 0.001, 0.014)[index % 3])
    assert len(rig.phrases) == 1
    sounds.assert_same_notes(sounds.notes(rig.heard()), sounds.notes_of_frames(MELODY))


def test_a_note_ends_when_the_frames_stop(rig):
    rig.frame(880, seconds=5)
    assert sum(map(bool, rig.heard())) < 23 * PER_MS
    rig.frame(1760)
    sounds.assert_same_notes(sounds.notes(rig.heard()), [(880, 20), (1760, 20)])


def test_a_note_may_outlast_a_phrase(rig):
    for _ in range(250):
        rig.frame(880)
    assert sum(ms for _, ms in sounds.notes(rig.heard())) == pytest.approx(5000, abs=10)


def test_the_speaker_keeps_the_contract_by_its_samples(rig):
    def sounding():
        rig.now += 1
        rig.speaker.advance(200)
        channels = [pygame.mixer.Channel(channel) for channel in (0, 1)]
        data = b"".join(c.get_sound().get_raw()[:30_000] for c in channels if c.get_busy())
        pygame.mixer.stop()
        return sounds.pitch(sounds.samples_of(data))

    suite.check_buzzer(rig.speaker, sounding)


def test_the_device_gets_the_notes(monkeypatch, tmp_path):
    """SDL's disk driver writes down what a sound card would be sent."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "out.raw"))
    tones = [880] * 3 + [1319] * 3 + [0]
    for _attempt in range(5):  # A busy machine may stall us for longer than the lead.
        speaker, began = Speaker(), time.monotonic()
        for hertz in tones:
            speaker.tone(hertz)
            speaker.advance(20)
        prompt = time.monotonic() - began < 0.04
        while (tmp_path / "out.raw").stat().st_size < 2 * PER_MS * 600:
            time.sleep(0.02)
        speaker.deinit()
        if prompt:
            break
    heard = sounds.notes(sounds.samples_of((tmp_path / "out.raw").read_bytes()))
    sounds.assert_same_notes(heard, [(880, 60), (1319, 60)])


def test_no_device_is_an_error_and_prints_nothing(monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    with pytest.raises(NoSoundError):
        Speaker()
    assert capfd.readouterr().err == ""
