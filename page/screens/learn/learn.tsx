/** The lessons: a list, and each lesson as a few small boards. */

import { href, type ScreenProps } from "../../shell/router";
import type { LessonView } from "../../shell/routes";
import { useView } from "../../shell/views";
import { t } from "../../shell/words";
import { Button } from "../../ui/buttons";
import { Pending } from "../../ui/pending";
import { Thumbnail } from "../../ui/thumbnail";
import { Lesson } from "./lesson";
import "./learn.css";

export default function Learn({ params }: ScreenProps) {
  const course = useView("GET /lessons", {});
  if (!course.view) return <Pending of={course} />;
  const { lessons } = course.view;
  const index = lessons.findIndex(({ name }) => name === params.get("lesson"));
  if (index >= 0)
    return <Lesson lesson={lessons[index]} following={lessons[index + 1]} params={params} />;

  const upNext = course.view.next;
  return (
    <div class="sheet contents">
      <header>
        <h1>{t("shell.view.learn")}</h1>
        <Button kind="small" href={href("practice")}>
          {t("shell.view.practice")}
        </Button>
      </header>
      {[...new Set(lessons.map(({ part }) => part))].map((part) => (
        <section key={part}>
          <h2>{part}</h2>
          <ol>
            {lessons
              .filter((lesson) => lesson.part === part)
              .map((lesson) => (
                <Entry key={lesson.name} lesson={lesson} isNext={lesson.name === upNext} />
              ))}
          </ol>
        </section>
      ))}
    </div>
  );
}

function Entry({ lesson, isNext }: { lesson: LessonView; isNext: boolean }) {
  const { name, title, about, done, steps } = lesson;
  return (
    <li>
      <a class="card" href={href("learn", { lesson: name })}>
        <Thumbnail {...steps[0].position} />
        <span class="words">
          <strong>{title}</strong>
          {about && <small class="muted">{about}</small>}
          {done && <small class="muted">{t("learn.done")}</small>}
          {isNext && <span class="next">{t("learn.up_next")}</span>}
        </span>
      </a>
    </li>
  );
}
