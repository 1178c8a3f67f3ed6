using System;

namespace Bosskit.Tests
{
    internal static class GarbageTests
    {
        private const string Members = @"input alarm = false
            var wounds = 0
            move slam { windup 3f; active 2f { hit(arc(2, 90deg), damage: 5..30) } }
            move spit { windup 2f; active 1f { shoot(damage: 3, speed: 9) } }
            on hurt { wounds += hurt.damage }
            brain { choose random { slam weight 2; spit cooldown 9f }; for 3f { strafe(radius: 3) } }";

        public static void FramesMakeNoGarbage()
        {
            using (var scene = new Scene(Members))
            {
                RunFrames(scene, 200);
                long before = GC.GetAllocatedBytesForCurrentThread();
                double damage = RunFrames(scene, 10000);
                long after = GC.GetAllocatedBytesForCurrentThread();
                Expect.Equal(0, after - before);
                Expect.Equal(true, damage > 10000);

                // The counter must be able to see one small object, or zero would mean nothing.
                GC.KeepAlive(new object());
                before = GC.GetAllocatedBytesForCurrentThread();
                GC.KeepAlive(new object());
                Expect.Equal(true, GC.GetAllocatedBytesForCurrentThread() > before);
            }
        }

        // Makes every call that a game makes each frame, with explanations on, and returns the damage dealt.
        private static double RunFrames(Scene scene, int frames)
        {
            double damage = 0;
            var facing = new Vec2(1, 0);
            Agent ogre = scene.Ogre;
            for (int frame = 0; frame < frames; frame++)
            {
                ogre.Sense(new Senses { Facing = facing, Hp = 100, Target = new Body(1, new Vec2(2, 1), 100, 100) });
                ogre.Set("alarm", frame % 2 == 0);
                ogre.Raise("hurt", new NamedValue("damage", ogre.Get("wounds").Number > 9 ? 0 : 1));
                ogre.SetRate(1);
                if (frame % 2 == 0) scene.World.Advance(1.0 / 60);
                if (frame % 2 == 1) scene.World.Step();
                while (scene.World.NextEvent(out BossEvent next))
                {
                    if (next.Kind == EventKind.HitOpened && next.Text.Length > 0) damage += next.Number("damage");
                    if (next.Kind == EventKind.StageBegan && next.Name == "spit")
                    {
                        ogre.Report(next.Serial, Report.Succeeded);
                    }
                }
                Intent intent = ogre.Intent;
                if (!intent.Is(Conditions.Stopped)) facing = facing.TurnToward(intent.Facing, intent.TurnRate / 60);
            }
            return damage;
        }
    }
}
